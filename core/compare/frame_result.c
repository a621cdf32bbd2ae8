#include "core/compare/frame_result.h"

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

static rc_text actual_text(const rc_bad_pixel *pixel)
{
    return pixel->unknown ? (rc_text){"#xxxxxx"} : color_text(pixel, pixel->actual);
}

static void append_mismatch(rc_text *line, const rc_frame_result *result)
{
    const rc_bad_pixel *first = &result->first;
    if (result->alone)
        rc_text_append(line, "%d unknown (X or Z) %s", result->unknown,
                       result->unknown == 1 ? "pixel" : "pixels");
    else
        rc_text_append(line, "%d %s", result->pixels,
                       result->pixels == 1 ? "pixel differs" : "pixels differ");
    if (result->largest)
        rc_text_append(line, ", by up to %d", result->largest);
    if (result->unknown && !result->alone)
        rc_text_append(line, ", %d unknown (X or Z)", result->unknown);
    rc_text_append(line, "; first at (%d, %d)", first->x, first->y);
    if (first->cycle >= 0)
        rc_text_append(line, ", cycle %" PRId64, first->cycle);
    if (result->alone)
        return;
    const rc_text expected = color_text(first, first->expected), actual = actual_text(first);
    const rc_pixel_box *box = &result->box;
    rc_text_append(line, ": expected %s, actual %s; cause: ", expected.text, actual.text);
    rc_cause_describe(&result->cause, line);
    if (result->cause.kind == RC_CAUSE_NONE)
        rc_text_append(line, "none found; the differences lie from (%d, %d) to (%d, %d)", box->left, box->top,
                       box->right, box->bottom);
}

static rc_text message_of(const rc_frame_result *result)
{
    rc_text line = {""};
    switch (result->status) {
    case RC_FRAME_MISMATCH:
        append_mismatch(&line, result);
        break;
    case RC_FRAME_SIZE:
        rc_text_append(&line, "the size differs: expected %dx%d, actual %dx%d", result->expected_size[0],
                       result->expected_size[1], result->actual_size[0], result->actual_size[1]);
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

static void add_mismatch(cJSON *frame, const rc_frame_result *result)
{
    const rc_bad_pixel *pixel = &result->first;
    const rc_text expected = color_text(pixel, pixel->expected), actual = actual_text(pixel);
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
}

void rc_frame_result_to_json(const rc_frame_result *result, cJSON *frame)
{
    const rc_text name = name_as_text(result->name, false);
    cJSON_AddStringToObject(frame, "name", name.text);
    cJSON_AddStringToObject(frame, "status", rc_frame_status_words[result->status]);
    cJSON_AddNumberToObject(frame, "pixels", result->pixels);
    cJSON_AddNumberToObject(frame, "unknown", result->unknown);
    if (result->status == RC_FRAME_MISMATCH)
        add_mismatch(frame, result);
    if (frame && result->status == RC_FRAME_SIZE) {
        cJSON_AddItemToObjectCS(frame, "expected_size", cJSON_CreateIntArray(result->expected_size, 2));
        cJSON_AddItemToObjectCS(frame, "actual_size", cJSON_CreateIntArray(result->actual_size, 2));
    }
    if (result->status != RC_FRAME_MATCH) {
        const rc_text message = message_of(result);
        rc_cause_to_json(&result->cause, cJSON_AddObjectToObject(frame, "cause"));
        cJSON_AddStringToObject(frame, "message", message.text);
    }
}
