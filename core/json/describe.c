#include "core/json/describe.h"

#include <string.h>

enum { MAX_RECORDS = 64 };

static void describe_range(const rc_type *type, rc_text *text)
{
    if (type->above_min)
        rc_text_append(text, " above %.15g, up to %.15g", type->min, type->max);
    else if (type->min == type->max)
        rc_text_append(text, ": %.15g", type->min);
    else
        rc_text_append(text, " from %.15g to %.15g", type->min, type->max);
}

void rc_type_describe(const rc_type *type, rc_text *text)
{
    switch (type->kind) {
    case RC_KIND_NUMBER:
    case RC_KIND_INTEGER:
        rc_text_append(text, type->kind == RC_KIND_NUMBER ? "a number" : "an integer");
        describe_range(type, text);
        break;
    case RC_KIND_FLAG:
        rc_text_append(text, "true or false");
        break;
    case RC_KIND_TEXT:
        rc_text_append(text, "%s", type->name);
        break;
    case RC_KIND_PATH:
        rc_text_append(text, "a path");
        break;
    case RC_KIND_COLOR:
        rc_text_append(text, "a colour such as \"#c04020\"%s", type->words ? ", or " : "");
        if (type->words)
            rc_text_append_words(text, type->words);
        break;
    case RC_KIND_WORD:
        rc_text_append_words(text, type->words);
        break;
    case RC_KIND_LIST:
        if (type->min == type->max)
            rc_text_append(text, "a list of %.15g (each ", type->min);
        else
            rc_text_append(text, "a list of %.15g to %.15g (each ", type->min, type->max);
        rc_type_describe(type->item, text);
        rc_text_append(text, ")");
        break;
    case RC_KIND_MAP:
        rc_text_append(text, "an object (each value ");
        rc_type_describe(type->item, text);
        rc_text_append(text, ")");
        break;
    case RC_KIND_RECORD:
        rc_text_append(text, "%s %s object", strchr("aeiou", type->name[0]) ? "an" : "a", type->name);
        break;
    case RC_KIND_EITHER:
        rc_type_describe(type->item, text);
        rc_text_append(text, ", or ");
        rc_type_describe(type->other, text);
        break;
    }
}

typedef struct record_list {
    const rc_type *records[MAX_RECORDS];
    int count;
} record_list;

static void collect_records(const rc_type *type, record_list *found)
{
    if (!type)
        return;
    collect_records(type->item, found);
    collect_records(type->other, found);
    if (type->kind != RC_KIND_RECORD || found->count == MAX_RECORDS)
        return;
    for (int i = 0; i < found->count; i++)
        if (found->records[i]->fields == type->fields && found->records[i]->shared == type->shared)
            return;
    found->records[found->count++] = type;
    const rc_field *field;
    for (int i = 0; (field = rc_type_field(type, i)); i++)
        collect_records(field->type, found);
}

static void write_table(const rc_type *record, const char *heading, FILE *stream)
{
    fprintf(stream, "\n%s %s\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n", heading,
            record->name);
    for (int i = 0; rc_type_field(record, i); i++) {
        const rc_field *field = rc_type_field(record, i);
        const char *default_json = rc_field_default(record, field);
        rc_text value = {""};
        rc_type_describe(field->type, &value);
        fprintf(stream, "| `%s` | %s | ", field->key, value.text);
        if (default_json)
            fprintf(stream, "`%s`", default_json);
        fprintf(stream, "%s | %s |\n", rc_field_is_required(field) ? "required" : "", field->description);
    }
}

void rc_type_write_reference(const rc_type *format, const rc_type *const *formats, FILE *stream)
{
    record_list found = {0};
    for (; *formats; formats++)
        if (*formats != format)
            found.records[found.count++] = *formats;
    const int first = found.count;
    collect_records(format, &found);
    for (int i = first; i < found.count; i++)
        write_table(found.records[i], i == first ? "##" : "###", stream);
}
