#include "core/compare/cause.h"

#include "core/compare/bits.h"
#include "core/json/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const CHANNELS[] = {"red", "green", "blue"};
static const char *const SIDES[RC_BORDER_SIDES] = {"top", "bottom", "left", "right"};

static const char *plural(int count)
{
    return abs(count) == 1 ? "" : "s";
}

rc_pixel_box rc_border_box(const rc_border *border, rc_border_side side)
{
    const int depth = border->sides[side], right = border->width - 1, bottom = border->height - 1;
    const rc_pixel_box boxes[RC_BORDER_SIDES] = {[RC_BORDER_TOP] = {0, 0, right, depth - 1},
                                                 [RC_BORDER_BOTTOM] = {0, bottom - depth + 1, right, bottom},
                                                 [RC_BORDER_LEFT] = {0, 0, depth - 1, bottom},
                                                 [RC_BORDER_RIGHT] = {right - depth + 1, 0, right, bottom}};
    return boxes[side];
}

void rc_box_describe(rc_pixel_box box, rc_text *text)
{
    rc_text_append(text, "%d,%d,%dx%d", box.left, box.top, box.right - box.left + 1,
                   box.bottom - box.top + 1);
}

static void append_slip(const rc_slip *slip, rc_text *line)
{
    rc_text_append(line, "%d %s %s", slip->count, slip->count == 1 ? "pixel is" : "pixels are",
                   slip->dropped ? "dropped" : "repeated");
    if (slip->places > 1)
        rc_text_append(line, " in %d places, the first", slip->places);
    rc_text_append(line, " at (%d, %d)", slip->x, slip->y);
    if (slip->cycle >= 0)
        rc_text_append(line, ", cycle %" PRId64, slip->cycle);
}

static void describe_slip(const rc_cause *cause, rc_text *line)
{
    append_slip(&cause->slip, line);
    rc_text_append(line, ", and the rest of the picture comes %s along the scan",
                   cause->slip.dropped ? "early" : "late");
}

static void describe_border(const rc_cause *cause, rc_text *line)
{
    const int *sides = cause->border.sides;
    rc_text_append(line, "only the border is wrong (");
    for (int side = 0; side < RC_BORDER_SIDES; side++)
        rc_text_append(line, "%s%s %d", side ? ", " : "", SIDES[side], sides[side]);
    rc_text_append(line, " pixels), as when a filter treats the edges in another way; to leave it out:");
    for (rc_border_side side = 0; side < RC_BORDER_SIDES; side++)
        if (sides[side]) {
            rc_text_append(line, " --ignore ");
            rc_box_describe(rc_border_box(&cause->border, side), line);
        }
}

static void describe_shift(const rc_cause *cause, rc_text *line)
{
    const int dx = cause->dx, dy = cause->dy;
    rc_text_append(line, "the picture is moved");
    if (dx)
        rc_text_append(line, " %s by %d pixel%s", dx > 0 ? "right" : "left", abs(dx), plural(dx));
    if (dy)
        rc_text_append(line, "%s %s by %d line%s", dx ? " and" : "", dy > 0 ? "down" : "up", abs(dy),
                       plural(dy));
    if (cause->wraps)
        rc_text_append(line, " along the scan, wrapping between lines: ");
    else if (!dy)
        rc_text_append(line, ", as when a pipeline delay makes colour %s the syncs", dx > 0 ? "lag" : "lead");
    if (cause->slip.count)
        append_slip(&cause->slip, line);
    else if (cause->wraps)
        rc_text_append(line, "a pipeline delay");
}

static void describe_swap(const rc_cause *cause, rc_text *line)
{
    const int *order = cause->order;
    for (int kept = 0; kept < 3; kept++)
        if (order[kept] == kept) {
            rc_text_append(line, "%s and %s are swapped", CHANNELS[kept == 0], CHANNELS[kept == 2 ? 1 : 2]);
            return;
        }
    rc_text_append(line, "the channels are swapped: red shows %s, green shows %s and blue shows %s",
                   CHANNELS[order[0]], CHANNELS[order[1]], CHANNELS[order[2]]);
}

/* Such as "5-bit red and 6-bit green", or "2-bit red, green and blue". */
static void list_channels(const rc_cause *cause, rc_text *line)
{
    int left = cause->channels[0] + cause->channels[1] + cause->channels[2], said = 0;
    for (int channel = 0; channel < 3; channel++) {
        if (!cause->channels[channel])
            continue;
        if (cause->bits[channel] != said)
            rc_text_append(line, "%d-bit ", cause->bits[channel]);
        said = cause->bits[channel];
        left--;
        rc_text_append(line, "%s%s", CHANNELS[channel], left > 1 ? ", " : left ? " and " : "");
    }
}

static void describe_unknown(const rc_cause *cause, rc_text *line)
{
    (void)cause;
    rc_text_append(line, "the design drives X or Z on its colour pins");
}

static void describe_flip(const rc_cause *cause, rc_text *line)
{
    rc_text_append(line, "the picture is flipped %s%s%s", cause->flip_x ? "left to right" : "",
                   cause->flip_x && cause->flip_y ? " and " : "", cause->flip_y ? "top to bottom" : "");
}

static void describe_bit_order(const rc_cause *cause, rc_text *line)
{
    rc_text_append(line, "the bit order of ");
    list_channels(cause, line);
    rc_text_append(line, " is reversed%s",
                   cause->order[0] ? " as one bus, which also swaps red and blue" : "");
}

static void describe_stuck_bit(const rc_cause *cause, rc_text *line)
{
    rc_text_append(line, "bit %d of ", cause->bit);
    list_channels(cause, line);
    rc_text_append(line, " is stuck at %d", cause->value);
}

static void describe_frame_offset(const rc_cause *cause, rc_text *line)
{
    rc_text_append(line, "the picture is %d frame%s %s", abs(cause->offset), plural(cause->offset),
                   cause->offset < 0 ? "late" : "early");
}

static void describe_rounding(const rc_cause *cause, rc_text *line)
{
    rc_text_append(line, "rounding, by one step of ");
    list_channels(cause, line);
    rc_text_append(line, "; to allow it: --tolerance %d", cause->tolerance);
    if (cause->max_pixels)
        rc_text_append(line, " --max-pixels %d", cause->max_pixels);
}

static const char *padded_side(const rc_cause *cause)
{
    return cause->actual_is_padded ? "actual" : "expected";
}

static rc_text bits_to_compare(const rc_cause *cause)
{
    return rc_compared_bits_text((rc_compared_bits){{cause->bits[0], cause->bits[1], cause->bits[2]}});
}

static void describe_padding(const rc_cause *cause, rc_text *line)
{
    const rc_text bits = bits_to_compare(cause);
    rc_text_append(line, "padding: the values of ");
    list_channels(cause, line);
    rc_text_append(
        line,
        " are the same, but the %s picture has zeros or ones below them; to compare only those: --bits %s",
        padded_side(cause), bits.text);
}

static void describe_hidden_color(const rc_cause *cause, rc_text *line)
{
    (void)cause;
    rc_text_append(line,
                   "the colour differs where both pictures are transparent (alpha 0), so it does not show; "
                   "to allow it: --ignore-hidden-color");
}

static void add_channels(const rc_cause *cause, cJSON *object)
{
    cJSON *names = cJSON_AddArrayToObject(object, "channels"), *bits = cJSON_AddArrayToObject(object, "bits");
    for (int channel = 0; names && bits && channel < 3; channel++)
        if (cause->channels[channel]) {
            cJSON_AddItemToArray(names, cJSON_CreateString(CHANNELS[channel]));
            cJSON_AddItemToArray(bits, cJSON_CreateNumber(cause->bits[channel]));
        }
}

static void add_slip(const rc_cause *cause, cJSON *object)
{
    const rc_slip *slip = &cause->slip;
    cJSON_AddNumberToObject(object, slip->dropped ? "dropped" : "repeated", slip->count);
    cJSON_AddNumberToObject(object, "places", slip->places);
    cJSON_AddNumberToObject(object, "x", slip->x);
    cJSON_AddNumberToObject(object, "y", slip->y);
    if (slip->cycle >= 0)
        cJSON_AddNumberToObject(object, "cycle", (double)slip->cycle);
}

static void add_border(const rc_cause *cause, cJSON *object)
{
    const rc_border *border = &cause->border;
    for (int side = 0; side < RC_BORDER_SIDES; side++)
        cJSON_AddNumberToObject(object, SIDES[side], border->sides[side]);
    cJSON *boxes = cJSON_AddArrayToObject(object, "ignore");
    for (rc_border_side side = 0; boxes && side < RC_BORDER_SIDES; side++)
        if (border->sides[side]) {
            rc_text box = {""};
            rc_box_describe(rc_border_box(border, side), &box);
            cJSON_AddItemToArray(boxes, cJSON_CreateString(box.text));
        }
}

static void add_shift(const rc_cause *cause, cJSON *object)
{
    cJSON_AddNumberToObject(object, "dx", cause->dx);
    cJSON_AddNumberToObject(object, "dy", cause->dy);
    if (cause->wraps)
        cJSON_AddTrueToObject(object, "wraps");
    if (cause->slip.count)
        add_slip(cause, object);
}

static void add_flip(const rc_cause *cause, cJSON *object)
{
    cJSON_AddStringToObject(object, "axes", !cause->flip_y ? "x" : cause->flip_x ? "xy" : "y");
}

static void add_order(const rc_cause *cause, cJSON *object)
{
    const int *order = cause->order;
    cJSON_AddStringToObject(object, "order",
                            (char[]){*CHANNELS[order[0]], *CHANNELS[order[1]], *CHANNELS[order[2]], '\0'});
}

static void add_bit_order(const rc_cause *cause, cJSON *object)
{
    add_channels(cause, object);
    if (cause->order[0])
        add_order(cause, object);
}

static void add_stuck_bit(const rc_cause *cause, cJSON *object)
{
    add_channels(cause, object);
    cJSON_AddNumberToObject(object, "bit", cause->bit);
    cJSON_AddNumberToObject(object, "value", cause->value);
}

static void add_frame_offset(const rc_cause *cause, cJSON *object)
{
    cJSON_AddNumberToObject(object, "offset", cause->offset);
}

static void add_rounding(const rc_cause *cause, cJSON *object)
{
    add_channels(cause, object);
    cJSON_AddNumberToObject(object, "tolerance", cause->tolerance);
    cJSON_AddNumberToObject(object, "max_pixels", cause->max_pixels);
}

static void add_padding(const rc_cause *cause, cJSON *object)
{
    const rc_text bits = bits_to_compare(cause);
    add_channels(cause, object);
    cJSON_AddStringToObject(object, "padded", padded_side(cause));
    cJSON_AddStringToObject(object, "compare_bits", bits.text);
}

/* Either function may be NULL. */
static const struct {
    const char *name;
    void (*describe)(const rc_cause *cause, rc_text *line);
    void (*add_keys)(const rc_cause *cause, cJSON *object);
} KINDS[RC_CAUSE_KINDS] = {
    [RC_CAUSE_NONE] = {"none", NULL, NULL},
    [RC_CAUSE_UNKNOWN_PIXELS] = {"unknown-pixels", describe_unknown, NULL},
    [RC_CAUSE_SHIFT] = {"shift", describe_shift, add_shift},
    [RC_CAUSE_FLIP] = {"flip", describe_flip, add_flip},
    [RC_CAUSE_CHANNEL_SWAP] = {"channel-swap", describe_swap, add_order},
    [RC_CAUSE_BIT_ORDER] = {"bit-order", describe_bit_order, add_bit_order},
    [RC_CAUSE_STUCK_BIT] = {"stuck-bit", describe_stuck_bit, add_stuck_bit},
    [RC_CAUSE_FRAME_OFFSET] = {"frame-offset", describe_frame_offset, add_frame_offset},
    [RC_CAUSE_ROUNDING] = {"rounding", describe_rounding, add_rounding},
    [RC_CAUSE_DROPPED_PIXELS] = {"dropped-pixels", describe_slip, add_slip},
    [RC_CAUSE_REPEATED_PIXELS] = {"repeated-pixels", describe_slip, add_slip},
    [RC_CAUSE_BORDER] = {"border", describe_border, add_border},
    [RC_CAUSE_PADDING] = {"padding", describe_padding, add_padding},
    [RC_CAUSE_HIDDEN_COLOR] = {"hidden-color", describe_hidden_color, NULL},
};

void rc_cause_describe(const rc_cause *cause, rc_text *line)
{
    if (cause->only_with_stalls)
        rc_text_append(line, "the picture is right without stalls, so the design mishandles valid or ready%s",
                       cause->kind == RC_CAUSE_NONE ? "" : "; with them, ");
    if (KINDS[cause->kind].describe)
        KINDS[cause->kind].describe(cause, line);
}

void rc_cause_to_json(const rc_cause *cause, cJSON *object)
{
    cJSON_AddStringToObject(object, "kind", cause->only_with_stalls ? "stalls" : KINDS[cause->kind].name);
    if (cause->only_with_stalls)
        cJSON_AddStringToObject(object, "symptom", KINDS[cause->kind].name);
    if (KINDS[cause->kind].add_keys)
        KINDS[cause->kind].add_keys(cause, object);
}
