#include "core/json/json.h"

#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/json/syntax.h"

#include <stdlib.h>
#include <string.h>

/* A value costs cJSON 80 bytes, however short its text. */
enum { MAX_FILE_SIZE = 20 << 20, MAX_VALUES = 1 << 22 };

static void delete_tree(void *root)
{
    cJSON_Delete(root);
}

rc_status rc_json_parse(rc_arena *arena, const char *path, const char *text, rc_json *out, rc_error *err)
{
    const char *stop = text;
    *out = (rc_json){.path = path, .root = cJSON_ParseWithLengthOpts(text, strlen(text) + 1, &stop, true)};
    RC_TRY(rc_arena_defer(arena, delete_tree, out->root, err));
    RC_TRY(rc_json_explain_syntax(path, text, out->root ? NULL : stop, err));
    if (!cJSON_IsObject(out->root))
        return rc_bad_input(err, "%s: expected an object, { ... }, at the top", path);

    /* The version of a file from the Tiled editor is not ours. */
    const cJSON *version = rc_json_get(out->root, "version");
    if (cJSON_GetNumberValue(version) > RC_FORMAT_VERSION && !rc_json_get(out->root, "tiledversion"))
        return rc_bad_json(err, out, version,
                           "%g is a later version than this rendercli reads (%d); upgrade it",
                           cJSON_GetNumberValue(version), RC_FORMAT_VERSION);
    return RC_OK;
}

rc_status rc_json_check_count(const char *path, const char *text, size_t limit, rc_error *err)
{
    size_t values = 1;
    bool quoted = false;
    char before = 0; /* the last character that was not white space */
    for (const char *at = text; *at && values <= limit; at++) {
        if (quoted && !*(at += strcspn(at, "\"\\"))) /* A data URI may be megabytes long. */
            break;
        if (!quoted && (uint8_t)*at > ' ') {
            values += before == ',' || ((before == '[' || before == '{') && *at != ']' && *at != '}');
            before = *at;
        }
        if (*at == '"')
            quoted = !quoted;
        else if (*at == '\\' && at[1])
            at++;
    }
    return values <= limit ? RC_OK
                           : rc_bad_input(err, "%s: has more values than the limit of %zu", path, limit);
}

rc_status rc_json_read(rc_arena *arena, const char *path, rc_json *out, rc_error *err)
{
    const char *text;
    RC_TRY(rc_file_read_text(arena, path, MAX_FILE_SIZE, &text, err));
    RC_TRY(rc_json_check_count(path, text, MAX_VALUES, err));
    return rc_json_parse(arena, path, text, out, err);
}

/* Prepends the path from `parent` down to `item`, if it is there. */
static bool prepend_path(rc_error *err, const cJSON *parent, const cJSON *item, bool top)
{
    int index = 0;
    for (const cJSON *child = parent->child; child; child = child->next, index++) {
        if (child != item && !prepend_path(err, child, item, false))
            continue;
        if (child->string)
            rc_error_prepend(err, "%s%.80s", top ? "" : ".", child->string);
        else
            rc_error_prepend(err, "[%d]", index);
        return true;
    }
    return false;
}

/* Whether one place is the other, or a part of it. */
static bool places_overlap(const char *a, const char *b)
{
    const size_t shorter = RC_MIN(strlen(a), strlen(b));
    return strncmp(a, b, shorter) == 0 &&
           (!shorter || (strchr(".[", a[shorter]) && strchr(".[", b[shorter])));
}

/* The latest change at that place, within it or above it; or NULL. */
static const rc_json_change *change_at(const rc_json *file, const cJSON *item)
{
    const rc_json_change *change = file->changes;
    rc_error place = {""};
    if (change && item)
        prepend_path(&place, file->root, item, true);
    while (change && !places_overlap(change->place, place.message))
        change = change->earlier;
    return change;
}

void rc_json_locate(rc_error *err, const rc_json *file, const cJSON *item)
{
    if (item && item != file->root) {
        rc_error_prepend(err, ": ");
        prepend_path(err, file->root, item, true);
    }
    const rc_json_change *change = change_at(file, item);
    if (change)
        rc_error_prepend(err, "with --set %.200s: ", change->setting);
    rc_error_prepend(err, "%s: ", file->path);
}

int rc_json_word(const cJSON *object, const char *key, const char *const *words)
{
    const char *word = rc_json_text(object, key);
    return word ? rc_word_index(words, word) : -1;
}

rc_color rc_json_color(const cJSON *object, const char *key)
{
    rc_color color = 0;
    rc_color_parse(rc_json_text(object, key), &color);
    return color;
}

static double number_at(const cJSON *item, int index)
{
    return cJSON_GetNumberValue(cJSON_IsArray(item) ? cJSON_GetArrayItem(item, index) : item);
}

void rc_json_numbers(const cJSON *item, int count, double *out)
{
    for (int i = 0; item && i < count; i++)
        out[i] = number_at(item, i);
}

void rc_json_ints(const cJSON *item, int count, int *out)
{
    for (int i = 0; item && i < count; i++)
        out[i] = (int)number_at(item, i);
}

rc_status rc_json_at_most_one(const rc_json *file, const cJSON *object, const char *const *keys,
                              rc_error *err)
{
    for (const char *given = NULL; *keys; keys++) {
        const cJSON *item = rc_json_get(object, *keys);
        const rc_json_change *change = given && item ? change_at(file, rc_json_get(object, given)) : NULL;
        if (change && change != change_at(file, item))
            return rc_bad_json(err, file, rc_json_get(object, given),
                               "cannot go with \"%s\"; set that to null", *keys);
        if (item && given)
            return rc_bad_json(err, file, item, "cannot go with \"%s\"; %s", given,
                               change_at(file, item) ? "set that to null" : "keep one of the two");
        if (item)
            given = *keys;
    }
    return RC_OK;
}

rc_status rc_json_create(rc_arena *arena, cJSON **out, rc_error *err)
{
    *out = cJSON_CreateObject();
    if (!*out)
        return rc_out_of_memory(err);
    return rc_arena_defer(arena, delete_tree, *out, err);
}

cJSON *rc_json_add_object(cJSON *list)
{
    cJSON *object = list ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(list, object);
    return object;
}

rc_status rc_json_print(FILE *file, const void *root, rc_error *err)
{
    char *text = cJSON_Print(root);
    if (!text)
        return rc_out_of_memory(err);
    fprintf(file, "%s\n", text);
    free(text);
    return RC_OK;
}

rc_status rc_json_save(const cJSON *root, const char *path, rc_error *err)
{
    return rc_file_create(path, rc_json_print, root, err);
}
