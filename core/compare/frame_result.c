#include "core/compare/frame_result.h"

#include "core/base/numbers.h"
#include "core/base/utf8.h"
#include "core/json/json.h"

#include <inttypes.h>

const char *const rc_frame_status_words[] = {"match", "mismatch", "size", "missing", "extra", NULL};

static rc_text name_as_text(const char *name, bool one_line)
{
    rc_text line;
    rc_utf8_repair(name, one_line, line.text, sizeof line.text);
    return line;
}

/* Alpha is shown on both sides if either has any transparency. */
static rc_text color_text(const rc_bad_pixel *pixel, rc_rgba color)
{
    rc_text line = {""};
    rc_text_append(&line, "#%06x", rc_color_hex(color));
    if ((pixel->expected & pixel->actual) >> 24 != 0xff)
        rc_text_append(&line, "%02x", color >> 24);
    return line;
}

static rc_text color16_text(const rc_bad_pixel *pixel, rc_rgba16 color)
{
    rc_text line = {"#"};
    const bool opaque = (pixel->expected16.channels[3] & pixel->actual16.channels[3]) == UINT16_MAX;
    for (int channel = 0; channel < (opaque ? 3 : 4); channel++)
        rc_text_append(&line, "%04x", color.channels[channel]);
    return line;
}

static rc_text unknown_text(bool in_16_bits)
{
    return in_16_bits ? (rc_text){"#xxxxxxxxxxxx"} : (rc_text){"#xxxxxx"};
}

static rc_text expected_text(const rc_bad_pixel *pixel, bool in_16_bits)
{
    if (pixel->expected_unknown)
        return unknown_text(in_16_bits);
    return in_16_bits ? color16_text(pixel, pixel->expected16) : color_text(pixel, pixel->expected);
}

static rc_text actual_text(const rc_bad_pixel *pixel, bool in_16_bits)
{
    if (pixel->unknown)
        return unknown_text(in_16_bits);
    return in_16_bits ? color16_text(pixel, pixel->actual16) : color_text(pixel, pixel->actual);
}

static void append_mismatch(rc_text *line, const rc_frame_result *result)
{
    const rc_bad_pixel *first = &result->first;
    if (!result->pixels) {
        rc_text_append(line, "nothing is left to compare: all %d pixels are %signored", result->ignored,
                       result->unknown == result->ignored ? "unknown (X or Z) and " : "");
        return;
    }
    if (result->alone)
        rc_text_append(line, "%d unknown (X or Z) %s", result->failing_unknown,
                       result->failing_unknown == 1 ? "pixel" : "pixels");
    else
        rc_text_append(line, "%d %s", result->pixels,
                       result->pixels == 1 ? "pixel differs" : "pixels differ");
    if (result->largest)
        rc_text_append(line, ", by up to %d", result->largest);
    if (result->largest16)
        rc_text_append(line, " (%d of 65535)", result->largest16);
    if (result->failing_unknown && !result->alone)
        rc_text_append(line, ", %d unknown (X or Z)", result->failing_unknown);
    if (result->ignored)
        rc_text_append(line, ", %d ignored", result->ignored);
    rc_text_append(line, "; first at (%d, %d)", first->x, first->y);
    if (first->cycle >= 0)
        rc_text_append(line, ", cycle %" PRId64, first->cycle);
    if (result->alone)
        return;
    const rc_text expected = expected_text(first, result->in_16_bits),
                  actual = actual_text(first, result->in_16_bits);
    const rc_pixel_box *box = &result->box;
    rc_text_append(line, ": expected %s, actual %s; cause: ", expected.text, actual.text);
    rc_cause_describe(&result->cause, line);
    const char *none = result->caveats[RC_CAVEAT_UNKNOWN_EXPECTED]
                           ? "the expected picture has unknown (X or Z) pixels"
                           : "none found";
    if (result->cause.kind == RC_CAUSE_NONE)
        rc_text_append(line, "%s; the differences lie from (%d, %d) to (%d, %d)",
                       result->cause.only_with_stalls ? "" : none, box->left, box->top, box->right,
                       box->bottom);
}

static void append_sizes(rc_text *line, const rc_frame_result *result)
{
    const int *expected = result->expected_size, *actual = result->actual_size;
    rc_text_append(line, "the size differs: expected %dx%d, actual %dx%d; in the top left %dx%d, %d %s",
                   expected[0], expected[1], actual[0], actual[1], RC_MIN(expected[0], actual[0]),
                   RC_MIN(expected[1], actual[1]), result->pixels_in_overlap,
                   result->pixels_in_overlap == 1 ? "pixel differs" : "pixels differ");
}

static rc_text message_of(const rc_frame_result *result)
{
    rc_text line = {""};
    switch (result->status) {
    case RC_FRAME_MISMATCH:
        append_mismatch(&line, result);
        break;
    case RC_FRAME_SIZE:
        append_sizes(&line, result);
        break;
    case RC_FRAME_MISSING:
        rc_text_append(&line,
                       result->of_suite ? "is stale" : "missing: it is only among the expected frames");
        break;
    case RC_FRAME_EXTRA:
        rc_text_append(&line,
                       result->of_suite ? "has no golden" : "extra: it is only among the actual frames");
        break;
    default:
        rc_text_append(&line, "matches");
    }
    return line;
}

rc_text rc_frame_result_line(const rc_frame_result *result)
{
    const rc_text message = message_of(result);
    rc_text line = name_as_text(result->name, true);
    rc_text_append(&line, ": %s", message.text);
    return line;
}

rc_text rc_frame_result_warning(const rc_frame_result *result, rc_caveat caveat)
{
    static const char *const WARNINGS[RC_CAVEATS] = {
        [RC_CAVEAT_ROUNDED] = "only one of the two pictures has 16 bits a channel, so it was rounded to 8 "
                              "and its low bits were not compared",
        [RC_CAVEAT_CANNOT_FAIL] =
            "--tolerance or --max-pixels is so large that any picture of this size would match",
        [RC_CAVEAT_STALE_MASK] =
            "a stale mask (.unknown.png) was not used, as it does not fit the picture beside it; remove it",
        [RC_CAVEAT_UNKNOWN_EXPECTED] = "the expected picture has unknown (X or Z) pixels, in its text or its "
                                       "mask (.unknown.png), which no "
                                       "colour matches; make it again from a run without any",
        [RC_CAVEAT_NO_MASK_WRITTEN] = "an animation or a stream has no masks, so unknown (X or Z) pixels are "
                                      "plain magenta in it; write to a folder to keep them",
        [RC_CAVEAT_SAME_FILE] =
            "the expected and the actual picture are the same file, so they cannot differ",
        [RC_CAVEAT_DEFAULT_IMAGE] =
            "only one of the two files has a default image outside its animation, so that was not compared",
    };
    rc_text line = name_as_text(result->name, true);
    rc_text_append(&line, ": %s (said once, for all such frames)", WARNINGS[caveat]);
    return line;
}

static void add_mismatch(cJSON *frame, const rc_frame_result *result)
{
    const rc_bad_pixel *pixel = &result->first;
    const rc_text expected = expected_text(pixel, false), actual = actual_text(pixel, false);
    cJSON_AddNumberToObject(frame, "largest", result->largest);
    cJSON *box = cJSON_AddObjectToObject(frame, "box");
    cJSON_AddNumberToObject(box, "x", result->box.left);
    cJSON_AddNumberToObject(box, "y", result->box.top);
    cJSON_AddNumberToObject(box, "width", result->box.right - result->box.left + 1);
    cJSON_AddNumberToObject(box, "height", result->box.bottom - result->box.top + 1);
    cJSON *first = cJSON_AddObjectToObject(frame, "first");
    cJSON_AddNumberToObject(first, "x", pixel->x);
    cJSON_AddNumberToObject(first, "y", pixel->y);
    if (!result->alone)
        cJSON_AddStringToObject(first, "expected", expected.text);
    cJSON_AddStringToObject(first, "actual", actual.text);
    if (pixel->cycle >= 0)
        cJSON_AddNumberToObject(first, "cycle", (double)pixel->cycle);
    if (!result->in_16_bits)
        return;
    const rc_text expected16 = expected_text(pixel, true), actual16 = actual_text(pixel, true);
    cJSON_AddNumberToObject(frame, "largest16", result->largest16);
    cJSON_AddStringToObject(first, "expected16", expected16.text);
    cJSON_AddStringToObject(first, "actual16", actual16.text);
}

void rc_frame_result_to_json(const rc_frame_result *result, cJSON *frame)
{
    const rc_text name = name_as_text(result->name, false);
    cJSON_AddStringToObject(frame, "name", name.text);
    cJSON_AddStringToObject(frame, "status", rc_frame_status_words[result->status]);
    cJSON_AddNumberToObject(frame, "pixels", result->pixels);
    cJSON_AddNumberToObject(frame, "unknown", result->unknown);
    cJSON_AddNumberToObject(frame, "compared", result->compared);
    cJSON_AddNumberToObject(frame, "ignored", result->ignored);
    if (result->in_16_bits)
        cJSON_AddNumberToObject(frame, "depth", 16);
    if (result->status == RC_FRAME_MISMATCH)
        add_mismatch(frame, result);
    if (frame && result->status == RC_FRAME_SIZE) {
        cJSON_AddItemToObjectCS(frame, "expected_size", cJSON_CreateIntArray(result->expected_size, 2));
        cJSON_AddItemToObjectCS(frame, "actual_size", cJSON_CreateIntArray(result->actual_size, 2));
        cJSON_AddNumberToObject(frame, "pixels_in_overlap", result->pixels_in_overlap);
    }
    if (result->status != RC_FRAME_MATCH) {
        const rc_text message = message_of(result);
        rc_cause_to_json(&result->cause, cJSON_AddObjectToObject(frame, "cause"));
        cJSON_AddStringToObject(frame, "message", message.text);
    }
}
