/* A format's table as a JSON Schema, for editors. */
#include "core/json/describe.h"
#include "core/json/json.h"

#include <ctype.h>

static void fill_schema(cJSON *schema, const rc_type *type);

/* An enum lets editors suggest the words; the pattern admits them in any letter case. */
static void fill_words(cJSON *schema, const char *const *words)
{
    cJSON *choices = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON *listed = cJSON_AddArrayToObject(rc_json_add_object(choices), "enum");
    rc_text pattern = {"^("};
    for (; *words; words++) {
        cJSON_AddItemToArray(listed, cJSON_CreateString(*words));
        for (const char *letter = *words; *letter; letter++)
            rc_text_append(&pattern, "[%c%c]", *letter, isalpha(*letter) ? toupper(*letter) : *letter);
        rc_text_append(&pattern, words[1] ? "|" : ")$");
    }
    cJSON_AddStringToObject(rc_json_add_object(choices), "pattern", pattern.text);
}

static void fill_object(cJSON *schema, const rc_type *type)
{
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON_AddObjectToObject(properties, "$schema");
    cJSON_AddObjectToObject(properties, "comment");
    if (type->kind == RC_KIND_MAP) {
        fill_schema(cJSON_AddObjectToObject(schema, "additionalProperties"), type->item);
        return;
    }
    cJSON_AddFalseToObject(schema, "additionalProperties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    for (int i = 0; rc_type_field(type, i); i++) {
        const rc_field *field = rc_type_field(type, i);
        cJSON *property = cJSON_AddObjectToObject(properties, field->key);
        cJSON_AddStringToObject(property, "description", field->description);
        if (rc_field_is_required(field))
            cJSON_AddItemToArray(required, cJSON_CreateString(field->key));
        if (rc_field_default(type, field))
            cJSON_AddRawToObject(property, "default", field->default_json);
        fill_schema(property, field->type);
    }
}

static void fill_schema(cJSON *schema, const rc_type *type)
{
    static const char *const JSON_TYPES[] = {
        [RC_KIND_NUMBER] = "number", [RC_KIND_INTEGER] = "integer", [RC_KIND_FLAG] = "boolean",
        [RC_KIND_TEXT] = "string",   [RC_KIND_PATH] = "string",     [RC_KIND_COLOR] = "string",
        [RC_KIND_WORD] = "string",   [RC_KIND_LIST] = "array",      [RC_KIND_MAP] = "object",
        [RC_KIND_RECORD] = "object",
    };
    if (type->kind == RC_KIND_EITHER) {
        cJSON *choices = cJSON_AddArrayToObject(schema, "anyOf");
        fill_schema(rc_json_add_object(choices), type->item);
        fill_schema(rc_json_add_object(choices), type->other);
        return;
    }
    cJSON_AddStringToObject(schema, "type", JSON_TYPES[type->kind]);
    if (type->kind == RC_KIND_NUMBER || type->kind == RC_KIND_INTEGER) {
        cJSON_AddNumberToObject(schema, type->above_min ? "exclusiveMinimum" : "minimum", type->min);
        cJSON_AddNumberToObject(schema, "maximum", type->max);
    } else if (type->kind == RC_KIND_COLOR) {
        if (type->words) {
            fill_words(schema, type->words);
            schema = rc_json_add_object(rc_json_get(schema, "anyOf"));
        }
        cJSON_AddStringToObject(schema, "pattern", "^#([0-9a-fA-F]{3}){1,2}$");
    } else if (type->kind == RC_KIND_WORD) {
        fill_words(schema, type->words);
    } else if (type->kind == RC_KIND_LIST) {
        cJSON_AddNumberToObject(schema, "minItems", type->min);
        cJSON_AddNumberToObject(schema, "maxItems", type->max);
        fill_schema(cJSON_AddObjectToObject(schema, "items"), type->item);
    } else if (type->kind == RC_KIND_MAP || type->kind == RC_KIND_RECORD) {
        fill_object(schema, type);
    }
}

rc_status rc_type_write_schema(const rc_type *format, FILE *stream, rc_error *err)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", format->name);
    fill_schema(schema, format);
    const rc_status status = rc_json_print(stream, schema, err);
    cJSON_Delete(schema);
    return status;
}
