#include "core/json/settings.h"

#include "core/base/utf8.h"
#include "core/json/syntax.h"

#include <limits.h>
#include <string.h>

enum { MAX_STEPS = 16, MAX_KEY = 255 };

/* A key, or if that is empty an index. */
typedef struct step {
    char key[MAX_KEY + 1];
    int index;
} step;

typedef struct setting {
    step steps[MAX_STEPS];
    int count;
    const char *value;
} setting;

/* A key is bare, or in either kind of quotes. */
static bool scan_key(const char **at, step *out)
{
    const bool quoted = **at == '"' || **at == '\'';
    const size_t length = quoted ? strcspn(*at + 1, (char[]){**at, 0}) : strcspn(*at, ".[]= ");
    if (length == 0 || length > MAX_KEY || (quoted && !(*at)[length + 1]))
        return false;
    memcpy(out->key, *at + quoted, length);
    *at += length + (quoted ? 2 : 0);
    return true;
}

static bool scan_step(const char **at, bool first, step *out)
{
    *out = (step){0};
    if (**at != '[')
        return (first || *(*at)++ == '.') && scan_key(at, out);
    ++*at;
    int64_t index = 0;
    const bool scanned =
        **at == '"' || **at == '\'' ? scan_key(at, out) : rc_scan_decimal(at, INT_MAX, &index);
    out->index = (int)index;
    return scanned && *(*at)++ == ']';
}

static rc_status parse(const char *text, setting *out, rc_error *err)
{
    for (const char *at = text; *at; at += rc_utf8_length(at))
        if (!rc_utf8_length(at))
            return rc_bad_input(err, "is not UTF-8");
    out->count = 0;
    do {
        if (out->count == MAX_STEPS)
            return rc_bad_input(err, "the path is past the limit of %d steps", MAX_STEPS);
        if (!scan_step(&text, out->count == 0, &out->steps[out->count]))
            return rc_bad_input(err,
                                "expected PATH=VALUE, such as samples=3, 'objects[0].rotate=[-90,0,0]' or "
                                "'inputs[\"mode[1:0]\"]=2'");
        out->count++;
    } while (*text != '=');
    out->value = text + 1;
    return RC_OK;
}

rc_status rc_setting_check(const char *text, rc_error *err)
{
    setting parsed;
    return parse(text, &parsed, err);
}

int rc_setting_depth_under(const char *text, const char *key)
{
    setting parsed;
    rc_error ignored;
    return parse(text, &parsed, &ignored) == RC_OK && strcmp(parsed.steps[0].key, key) == 0 ? parsed.count
                                                                                            : 0;
}

bool rc_settings_have(rc_strings texts, const char *key)
{
    for (size_t i = 0; i < texts.count; i++)
        if (rc_setting_depth_under(texts.items[i], key))
            return true;
    return false;
}

static cJSON *value_of(const char *text)
{
    rc_error ignored;
    cJSON *value = rc_json_explain_syntax("", text, NULL, &ignored) == RC_OK
                       ? cJSON_ParseWithOpts(text, NULL, true)
                       : NULL;
    return value ? value : cJSON_CreateString(text);
}

/* The type of the member that the step leads to, and its default. Either may be NULL. */
static rc_field member_of(const rc_type *type, const step *to)
{
    if (!type)
        return (rc_field){0};
    if (type->kind == RC_KIND_EITHER) {
        const rc_field first = member_of(type->item, to);
        return first.type ? first : member_of(type->other, to);
    }
    const rc_field *field = type->kind == RC_KIND_RECORD ? rc_type_find_field(type, to->key) : NULL;
    return field ? (rc_field){.type = field->type, .default_json = rc_field_default(type, field)}
                 : (rc_field){.type = type->item};
}

/* What stands in for a missing member that `next` leads into. */
static cJSON *container_for(const rc_field *member, const step *next)
{
    if (next->key[0])
        return cJSON_CreateObject();
    return member->default_json && member->default_json[0] == '[' ? cJSON_Parse(member->default_json)
                                                                  : cJSON_CreateArray();
}

static rc_status check_step(const rc_json *file, const cJSON *parent, const step *to, rc_error *err)
{
    if (to->key[0] && cJSON_IsArray(parent))
        return rc_bad_json(err, file, parent,
                           "is a list, so it has no key \"%.80s\"; give an index, such as [0]", to->key);
    if (to->key[0] ? !cJSON_IsObject(parent) : !cJSON_IsArray(parent))
        return rc_bad_json(err, file, parent, "is not %s; set all of it",
                           to->key[0] ? "an object with keys" : "a list");
    const int size = cJSON_GetArraySize(parent);
    if (!to->key[0] && to->index > size)
        return rc_bad_json(err, file, parent, "is a list of %d, so [%d] is past its end; [%d] adds an item",
                           size, to->index, size);
    return RC_OK;
}

static cJSON *child_of(const cJSON *parent, const step *to)
{
    return to->key[0] ? rc_json_get(parent, to->key) : cJSON_GetArrayItem(parent, to->index);
}

/* Takes `value`, which is NULL if there was no memory. */
static rc_status put(cJSON *parent, const step *to, cJSON *value, rc_error *err)
{
    const bool replaces = child_of(parent, to) != NULL;
    const bool done = to->key[0] ? (replaces ? cJSON_ReplaceItemInObjectCaseSensitive
                                             : cJSON_AddItemToObject)(parent, to->key, value)
                      : replaces ? cJSON_ReplaceItemInArray(parent, to->index, value)
                                 : cJSON_AddItemToArray(parent, value);
    if (!done)
        cJSON_Delete(value);
    return done ? RC_OK : rc_out_of_memory(err);
}

static rc_status put_or_remove(const rc_json *file, cJSON *parent, const step *to, const char *text,
                               rc_error *err)
{
    if (strcmp(text, "null") != 0)
        return put(parent, to, value_of(text), err);
    cJSON *old = child_of(parent, to);
    if (!old)
        return rc_bad_json(err, file, parent, "has no such %s to remove", to->key[0] ? "key" : "item");
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
    return RC_OK;
}

static rc_status record(rc_arena *arena, rc_json *file, const char *text, const step *first, const step *end,
                        rc_error *err)
{
    rc_text place = {""};
    for (const step *at = first; at < end; at++)
        if (at->key[0])
            rc_text_append(&place, "%s%.80s", at == first ? "" : ".", at->key);
        else
            rc_text_append(&place, "[%d]", at->index);
    rc_json_change *change;
    RC_NEW(arena, change, 1, err);
    *change = (rc_json_change){.setting = text, .earlier = file->changes};
    file->changes = change;
    return rc_arena_printf(arena, &change->place, err, "%s", place.text);
}

rc_status rc_json_set(rc_arena *arena, rc_json *file, const rc_type *type, const char *text, int skipped,
                      rc_error *err)
{
    setting parsed;
    RC_TRY(parse(text, &parsed, err));
    const step *at = parsed.steps + skipped, *last = parsed.steps + parsed.count - 1;
    RC_TRY(record(arena, file, text, at, last + 1, err));
    /* Whatever fails here does so because of this setting. */
    const rc_json changing = {file->path, file->root, &(rc_json_change){text, "", NULL}};
    cJSON *parent = file->root;
    for (; at < last; parent = child_of(parent, at++)) {
        RC_TRY(check_step(&changing, parent, at, err));
        const rc_field member = member_of(type, at);
        type = member.type;
        if (!child_of(parent, at))
            RC_TRY(put(parent, at, container_for(&member, at + 1), err));
    }
    RC_TRY(check_step(&changing, parent, last, err));
    return put_or_remove(&changing, parent, last, parsed.value, err);
}

rc_status rc_json_set_all(rc_arena *arena, rc_json *file, const rc_type *type, rc_strings texts,
                          rc_error *err)
{
    for (size_t i = 0; i < texts.count; i++)
        RC_TRY(rc_json_set(arena, file, type, texts.items[i], 0, err));
    return RC_OK;
}
