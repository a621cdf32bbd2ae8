#include "core/capture/color.h"

#include "core/base/numbers.h"

const char *const rc_unknown_rule_names[] = {"fail", "ignore", "zero", NULL};

enum { GRAY_FIELD = 3, INDEX_FIELD, PALETTE_FIELD, DEPTH_FIELD };

/* The channels come first, in order. */
const rc_field rc_color_fields[] = {
    {"red", RC_SIGNAL_TYPE, NULL, "1 to 16 bits, which are repeated, or cut, to `depth`."},
    {"green", RC_SIGNAL_TYPE, NULL, "As `red`."},
    {"blue", RC_SIGNAL_TYPE, NULL, "As `red`."},
    [GRAY_FIELD] = {"gray", RC_SIGNAL_TYPE, NULL, "One signal in place of `red`, `green` and `blue`."},
    [INDEX_FIELD] = {"index", RC_SIGNAL_TYPE, NULL,
                     "In place of those, up to 16 bits that pick from `palette`. One that it lacks is a "
                     "mismatch."},
    [PALETTE_FIELD] = {"palette", &rc_capture_palette_type, NULL, "The colours of `index`, from 0 on."},
    [DEPTH_FIELD] = {"depth", RC_INTEGER(8, 16), "8", "The bits of a channel in the frames: 8 or 16."},
    {0},
};

static rc_status read_depth(const rc_json *file, const cJSON *object, rc_color_format *out, rc_error *err)
{
    *out = (rc_color_format){.depth = rc_json_int(object, "depth")};
    if (out->depth != 8 && out->depth != 16)
        return rc_bad_json(err, file, rc_json_get(object, "depth"),
                           "expected 8 or 16; 16 holds channels of %d bits", out->depth);
    return RC_OK;
}

/* Refuses the keys of all signals and of the palette, but for those from `first` to `last`. */
static rc_status refuse_other_keys(const rc_json *file, const cJSON *object, int first, int last,
                                   const char *instead, rc_error *err)
{
    for (int field = 0; field < DEPTH_FIELD; field++) {
        const cJSON *item = rc_json_get(object, rc_color_fields[field].key);
        if (item && (field < first || field > last))
            return rc_bad_json(err, file, item, "does not go with \"%s\", which gives the colours", instead);
    }
    return RC_OK;
}

rc_status rc_color_read_depth_only(const rc_json *file, const cJSON *object, const char *instead,
                                   rc_color_format *out, rc_error *err)
{
    RC_TRY(refuse_other_keys(file, object, DEPTH_FIELD, DEPTH_FIELD, instead, err));
    return read_depth(file, object, out, err);
}

rc_status rc_color_read_keys(rc_arena *arena, const rc_json *file, const cJSON *object, rc_input_files *files,
                             rc_signal signals[RC_COLOR_SIGNALS], rc_color_format *out, rc_error *err)
{
    static const struct {
        int first, last, signal_count;
    } KEYS[] = {[RC_COLOR_RGB] = {0, 2, 3},
                [RC_COLOR_GRAY] = {GRAY_FIELD, GRAY_FIELD, 1},
                [RC_COLOR_INDEXED] = {INDEX_FIELD, PALETTE_FIELD, 1}};
    RC_TRY(read_depth(file, object, out, err));
    const cJSON *palette = rc_json_get(object, "palette");
    out->form = rc_json_get(object, "gray")                                                ? RC_COLOR_GRAY
                : rc_json_get(object, "index") || (palette && !rc_json_get(object, "red")) ? RC_COLOR_INDEXED
                                                                                           : RC_COLOR_RGB;
    const int first = KEYS[out->form].first, last = KEYS[out->form].last;
    RC_TRY(refuse_other_keys(file, object, first, last, rc_color_fields[first].key, err));
    for (int field = first; field <= last; field++)
        if (!rc_json_get(object, rc_color_fields[field].key))
            return rc_bad_json(err, file, object, "\"%s\" is missing%s", rc_color_fields[field].key,
                               field == 0 ? "; or give \"gray\", or \"index\" and \"palette\"" : "");
    for (int i = 0; i < RC_COLOR_SIGNALS; i++) {
        const char *key = rc_color_fields[i < KEYS[out->form].signal_count ? first + i : i].key;
        RC_TRY(rc_signal_read(file, object, key, RC_MAX_CHANNEL_BITS, &signals[i], err));
        signals[i].is_color = true;
    }
    return palette ? rc_capture_palette_read(arena, file, palette, files, &out->palette, err) : RC_OK;
}

uint16_t rc_color_widen(uint32_t value, int bits, int depth)
{
    for (; bits < depth; bits *= 2)
        value |= value << bits;
    return (uint16_t)(value >> (bits - depth));
}

static rc_status tabulate_palette(rc_arena *arena, const rc_capture_palette *palette, int index_bits,
                                  rc_color_decoder *out, rc_error *err)
{
    const size_t size = (size_t)1 << index_bits;
    const rc_pixel magenta = rc_unknown_pixel(out->depth);
    RC_NEW(arena, out->in_palette, size, err);
    for (int channel = 0; channel < 3; channel++) {
        const int bits = out->channel_bits[channel] = palette->bits[channel];
        RC_NEW(arena, out->levels[channel], size, err);
        for (size_t i = 0; i < size; i++) {
            out->in_palette[i] = i < palette->entries.count && palette->entries.items[i].given;
            out->levels[channel][i] =
                out->in_palette[i]
                    ? rc_color_widen(palette->entries.items[i].channels[channel], bits, out->depth)
                    : magenta.channels[channel];
        }
    }
    return RC_OK;
}

static rc_status tabulate_levels(rc_arena *arena, const int *widths, bool gray, rc_color_decoder *out,
                                 rc_error *err)
{
    for (int channel = 0; channel < 3; channel++) {
        const int signal = gray ? 0 : channel, bits = RC_MIN(widths[signal], out->depth);
        out->channel_bits[channel] = widths[signal];
        out->dropped_bits[signal] = widths[signal] - bits;
        out->shifts[channel] = 16 * signal;
        RC_NEW(arena, out->levels[channel], 1 << bits, err);
        for (uint32_t value = 0; value < 1u << bits; value++)
            out->levels[channel][value] = rc_color_widen(value, bits, out->depth);
    }
    return RC_OK;
}

rc_status rc_color_decoder_init(rc_arena *arena, const int *widths, const rc_color_format *format,
                                rc_unknown_rule rule, const rc_warnings *warnings, rc_color_decoder *out,
                                rc_error *err)
{
    *out = (rc_color_decoder){.depth = format->depth, .unknown_is_zero = rule == RC_UNKNOWN_ZERO};
    const bool indexed = format->form == RC_COLOR_INDEXED, gray = format->form == RC_COLOR_GRAY;
    RC_TRY(indexed ? tabulate_palette(arena, &format->palette, widths[0], out, err)
                   : tabulate_levels(arena, widths, gray, out, err));
    int widest = 0;
    for (int channel = 1; channel < 3; channel++)
        widest = out->channel_bits[channel] > out->channel_bits[widest] ? channel : widest;
    if (out->channel_bits[widest] > format->depth)
        rc_warn(warnings,
                "%s%s has %d bits, of which only the top 8 are in the frames; \"depth\": 16 beside the "
                "channels keeps all%s",
                indexed ? "the palette's " : "", rc_color_fields[gray ? GRAY_FIELD : widest].key,
                out->channel_bits[widest],
                indexed ? "" : ", and a slice of 8 bits says that the rest do not matter");
    return RC_OK;
}
