/* Validates a document against its rc_type, and adds the defaults. */
#include "core/base/text.h"
#include "core/json/describe.h"
#include "core/json/json.h"

#include <math.h>
#include <string.h>

static rc_status check_value(const rc_json *file, cJSON *item, const rc_type *type, rc_error *err);

bool rc_json_has_kind(const cJSON *item, const rc_type *type)
{
    switch (type->kind) {
    case RC_KIND_NUMBER:
    case RC_KIND_INTEGER:
        return cJSON_IsNumber(item);
    case RC_KIND_FLAG:
        return cJSON_IsBool(item);
    case RC_KIND_LIST:
        return cJSON_IsArray(item);
    case RC_KIND_MAP:
    case RC_KIND_RECORD:
        return cJSON_IsObject(item);
    case RC_KIND_EITHER:
        return rc_json_has_kind(item, type->item) || rc_json_has_kind(item, type->other);
    default:
        return cJSON_IsString(item);
    }
}

static rc_status unexpected(const rc_json *file, const cJSON *item, const rc_type *type, rc_error *err)
{
    const bool out_of_range =
        cJSON_IsNumber(item) && rc_json_has_kind(item, type) &&
        (type->kind != RC_KIND_INTEGER || item->valuedouble == floor(item->valuedouble));
    rc_text expected = {""};
    rc_type_describe(type, &expected);
    rc_error_set(err, "%sexpected %s", out_of_range ? "out of range: " : "", expected.text);
    if (cJSON_IsNumber(item))
        rc_error_append(err, ", found %.15g", item->valuedouble);
    else if (cJSON_IsString(item))
        rc_error_append(err, ", found the text \"%.80s\"", item->valuestring);
    else if (cJSON_IsArray(item))
        rc_error_append(err, ", found a list of %d", cJSON_GetArraySize(item));
    else
        rc_error_append(err, ", found %s",
                        cJSON_IsObject(item) ? "an object"
                        : cJSON_IsNull(item) ? "null"
                        : cJSON_IsTrue(item) ? "true"
                                             : "false");
    rc_json_locate(err, file, item);
    return RC_BAD_INPUT;
}

static bool in_range(double value, const rc_type *type)
{
    return (type->above_min ? value > type->min : value >= type->min) && value <= type->max;
}

static bool value_fits(const cJSON *item, const rc_type *type)
{
    rc_color color;
    switch (type->kind) {
    case RC_KIND_NUMBER:
        return in_range(item->valuedouble, type);
    case RC_KIND_INTEGER:
        return in_range(item->valuedouble, type) && item->valuedouble == floor(item->valuedouble);
    case RC_KIND_PATH:
        return item->valuestring[0] != 0;
    case RC_KIND_COLOR:
        return rc_color_parse(item->valuestring, &color) ||
               (type->words && rc_word_index(type->words, item->valuestring) >= 0);
    case RC_KIND_WORD:
        return rc_word_index(type->words, item->valuestring) >= 0;
    case RC_KIND_LIST:
        return in_range(cJSON_GetArraySize(item), type);
    default:
        return true;
    }
}

static const rc_type *member_type(const rc_type *type, const char *key, rc_suggestion *nearest)
{
    if (type->kind == RC_KIND_MAP)
        return type->item;
    const rc_field *field = rc_type_find_field(type, key);
    if (field)
        return field->type;
    for (int i = 0; (field = rc_type_field(type, i)); i++)
        rc_suggestion_consider(nearest, field->key);
    rc_suggestion_consider(nearest, "comment");
    return NULL;
}

static rc_status unknown_key(const rc_json *file, const cJSON *member, const rc_type *record,
                             const char *near, rc_error *err)
{
    if (near)
        return rc_bad_json(err, file, member, "unknown key; did you mean \"%s\"?", near);
    rc_error_set(err, "unknown key; the keys here are");
    for (int i = 0; rc_type_field(record, i); i++)
        rc_error_append(err, "%s %s", i ? "," : "", rc_type_field(record, i)->key);
    rc_json_locate(err, file, member);
    return RC_BAD_INPUT;
}

static rc_status add_defaults(const rc_json *file, cJSON *object, const rc_type *type, rc_error *err)
{
    const rc_field *field;
    for (int i = 0; (field = rc_type_field(type, i)); i++) {
        if (rc_json_get(object, field->key))
            continue;
        if (rc_field_is_required(field))
            return rc_bad_json(err, file, object, "\"%s\" is missing", field->key);
        const char *default_json = rc_field_default(type, field);
        if (!default_json)
            continue;
        cJSON *value = cJSON_Parse(default_json);
        if (!cJSON_AddItemToObjectCS(object, field->key, value))
            return rc_out_of_memory(err);
        RC_TRY(check_value(file, value, field->type, err));
    }
    return RC_OK;
}

static rc_status check_object(const rc_json *file, cJSON *object, const rc_type *type, rc_error *err)
{
    if (type->kind == RC_KIND_MAP && cJSON_GetArraySize(object) > type->max)
        return rc_bad_json(err, file, object, "has more keys than the limit of %g", type->max);
    for (cJSON *member = object->child; member; member = member->next) {
        const char *key = member->string;
        if (rc_json_get(object, key) != member)
            return rc_bad_json(err, file, member, "this key is given twice; keep one");
        if (strcmp(key, "comment") == 0 || strcmp(key, "$schema") == 0)
            continue;
        rc_suggestion nearest = {.typed = key};
        const rc_type *wanted = member_type(type, key, &nearest);
        if (!wanted)
            return unknown_key(file, member, type, rc_suggestion_near(&nearest), err);
        RC_TRY(check_value(file, member, wanted, err));
    }
    cJSON_DeleteItemFromObjectCaseSensitive(object, "comment");
    cJSON_DeleteItemFromObjectCaseSensitive(object, "$schema");
    return type->kind == RC_KIND_RECORD ? add_defaults(file, object, type, err) : RC_OK;
}

static rc_status check_value(const rc_json *file, cJSON *item, const rc_type *type, rc_error *err)
{
    if (!rc_json_has_kind(item, type) || !value_fits(item, type))
        return unexpected(file, item, type, err);
    if (type->kind == RC_KIND_EITHER)
        return check_value(file, item, rc_json_has_kind(item, type->item) ? type->item : type->other, err);
    if (cJSON_IsObject(item))
        return check_object(file, item, type, err);
    /* "textures\brick.png" is valid JSON with a backspace in it. */
    if (type->kind == RC_KIND_PATH && strpbrk(item->valuestring, "\b\f\n\r\t"))
        return rc_bad_json(err, file, item,
                           "a backslash must be doubled in JSON; in a path, write / instead");
    for (cJSON *element = item->child; element; element = element->next)
        RC_TRY(check_value(file, element, type->item, err));
    return RC_OK;
}

rc_status rc_json_check(const rc_json *file, const rc_type *type, rc_error *err)
{
    return check_value(file, file->root, type, err);
}
