#include "core/compare/result.h"

#include "core/json/json.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

static const char *const VERDICTS[] = {"match", "mismatch", "size", "missing", "extra"};

/* The bytes of the UTF-8 character at `at`, or 0 if there is none. */
static int character_length(const uint8_t *at)
{
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc2 || at[0] > 0xf4)
        return 0;
    const int length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= LEAST[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

/* A file's name is any bytes, but JSON must be UTF-8, and a line of the console must stay one line. */
static rc_line name_as_text(const char *name, bool keep_controls)
{
    rc_line line = {""};
    for (const char *at = name; *at && at < name + NAME_MAX;) {
        const int length = character_length((const uint8_t *)at);
        if (length && (keep_controls || (uint8_t)*at >= ' '))
            rc_line_append(&line, "%.*s", length, at);
        else
            rc_line_append(&line, "\xef\xbf\xbd");
        at += length ? length : 1;
    }
    return line;
}

/* Alpha is shown on both sides if either has any transparency. */
static rc_line color_text(const rc_bad_pixel *pixel, rc_rgba color)
{
    rc_line line = {""};
    rc_line_append(&line, "#%06x", rc_color_hex(color));
    if ((pixel->expected & pixel->actual) >> 24 != 0xff)
        rc_line_append(&line, "%02x", color >> 24);
    return line;
}

static rc_line actual_text(const rc_bad_pixel *pixel)
{
    return pixel->unknown ? (rc_line){"#xxxxxx"} : color_text(pixel, pixel->actual);
}

static void append_mismatch(rc_line *line, const rc_result *result)
{
    const rc_bad_pixel *first = &result->first;
    if (result->alone)
        rc_line_append(line, "%d unknown (X or Z) %s", result->unknown,
                       result->unknown == 1 ? "pixel" : "pixels");
    else
        rc_line_append(line, "%d %s", result->pixels,
                       result->pixels == 1 ? "pixel differs" : "pixels differ");
    if (result->largest)
        rc_line_append(line, ", by up to %d", result->largest);
    if (result->unknown && !result->alone)
        rc_line_append(line, ", %d unknown (X or Z)", result->unknown);
    rc_line_append(line, "; first at (%d, %d)", first->x, first->y);
    if (first->cycle >= 0)
        rc_line_append(line, ", cycle %" PRId64, first->cycle);
    if (result->alone)
        return;
    const rc_line expected = color_text(first, first->expected), actual = actual_text(first);
    const rc_pixel_box *box = &result->box;
    rc_line_append(line, ": expected %s, actual %s; cause: ", expected.text, actual.text);
    rc_cause_describe(&result->cause, line);
    if (result->cause.kind == RC_CAUSE_NONE)
        rc_line_append(line, "none found; the differences lie from (%d, %d) to (%d, %d)", box->left, box->top,
                       box->right, box->bottom);
}

rc_line rc_result_line(const rc_result *result)
{
    rc_line line = name_as_text(result->name, false);
    rc_line_append(&line, ": ");
    switch (result->verdict) {
    case RC_FRAME_MISMATCH:
        append_mismatch(&line, result);
        break;
    case RC_FRAME_SIZE:
        rc_line_append(&line, "the size differs: expected %dx%d, actual %dx%d", result->expected_size[0],
                       result->expected_size[1], result->actual_size[0], result->actual_size[1]);
        break;
    case RC_FRAME_MISSING:
        rc_line_append(&line, "missing: it is only among the expected frames");
        break;
    case RC_FRAME_EXTRA:
        rc_line_append(&line, "extra: it is only among the actual frames");
        break;
    default:
        rc_line_append(&line, "matches");
    }
    return line;
}

static void add_mismatch(cJSON *frame, const rc_result *result)
{
    const rc_bad_pixel *pixel = &result->first;
    const rc_line expected = color_text(pixel, pixel->expected), actual = actual_text(pixel);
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

void rc_result_to_json(const rc_result *result, cJSON *frame)
{
    const rc_line name = name_as_text(result->name, true);
    cJSON_AddStringToObject(frame, "name", name.text);
    cJSON_AddStringToObject(frame, "status", VERDICTS[result->verdict]);
    cJSON_AddNumberToObject(frame, "pixels", result->pixels);
    cJSON_AddNumberToObject(frame, "unknown", result->unknown);
    if (result->verdict == RC_FRAME_MISMATCH)
        add_mismatch(frame, result);
    if (frame && result->verdict == RC_FRAME_SIZE) {
        cJSON_AddItemToObjectCS(frame, "expected_size", cJSON_CreateIntArray(result->expected_size, 2));
        cJSON_AddItemToObjectCS(frame, "actual_size", cJSON_CreateIntArray(result->actual_size, 2));
    }
    if (result->verdict != RC_FRAME_MATCH)
        rc_cause_to_json(&result->cause, cJSON_AddObjectToObject(frame, "cause"));
}

rc_status rc_results_save(const rc_result *results, size_t count, const cJSON *notes, const char *path,
                          rc_error *err)
{
    bool matches = count > 0;
    for (size_t i = 0; i < count; i++)
        matches &= results[i].verdict == RC_FRAME_MATCH;

    rc_arena scratch = {0};
    cJSON *root;
    rc_status status = rc_json_create(&scratch, &root, err);
    if (status == RC_OK) {
        cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
        cJSON_AddStringToObject(root, "status", VERDICTS[matches ? RC_FRAME_MATCH : RC_FRAME_MISMATCH]);
        for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next) {
            cJSON_DeleteItemFromObjectCaseSensitive(root, note->string);
            cJSON_AddItemToObject(root, note->string, cJSON_Duplicate(note, true));
        }
        cJSON *frames = cJSON_AddArrayToObject(root, "frames");
        for (size_t i = 0; i < count; i++)
            rc_result_to_json(&results[i], rc_json_add_object(frames));
        status = rc_json_save(root, path, err);
    }
    rc_arena_free(&scratch);
    return status;
}
