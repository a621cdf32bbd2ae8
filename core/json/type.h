/* The schema of a file format, as C tables. One table drives validation, defaults, the JSON Schema and the
 * reference page, so they cannot disagree. */
#ifndef RC_JSON_TYPE_H
#define RC_JSON_TYPE_H

#include <stdbool.h>
#include <string.h>

typedef enum rc_kind {
    RC_KIND_NUMBER,
    RC_KIND_INTEGER,
    RC_KIND_FLAG, /* a boolean */
    RC_KIND_TEXT,
    RC_KIND_PATH,
    RC_KIND_COLOR,  /* or one of `words`, if there are any */
    RC_KIND_WORD,   /* an enum: one of `words`, in any letter case */
    RC_KIND_LIST,   /* an array of `item` */
    RC_KIND_MAP,    /* an object with any keys, whose values are `item` */
    RC_KIND_RECORD, /* an object with the keys in `fields` and `shared` */
    RC_KIND_EITHER, /* a union of `item` and `other`, which differ in JSON type */
} rc_kind;

typedef struct rc_field {
    const char *key; /* NULL ends a table */
    const struct rc_type *type;
    const char *default_json; /* NULL if there is no fixed default; or RC_REQUIRED */
    const char *description;
} rc_field;

#define RC_REQUIRED ""

typedef struct rc_type {
    rc_kind kind;
    double min, max; /* of a number, or of the length of a list or map */
    bool above_min;  /* `min` itself is out of range */
    const char *const *words;
    const struct rc_type *item, *other;
    const char *name; /* of a record; for text, what it holds */
    const rc_field *fields, *shared;
    bool inherits; /* the `shared` keys get no defaults here */
} rc_type;

// clang-format off
#define RC_NUMBER(low, high) (&(const rc_type){RC_KIND_NUMBER, .min = (low), .max = (high)})
#define RC_POSITIVE(high) (&(const rc_type){RC_KIND_NUMBER, .max = (high), .above_min = true})
#define RC_INTEGER(low, high) (&(const rc_type){RC_KIND_INTEGER, .min = (low), .max = (high)})
#define RC_FLAG (&(const rc_type){.kind = RC_KIND_FLAG})
#define RC_TEXT(what) (&(const rc_type){RC_KIND_TEXT, .name = (what)})
#define RC_PATH (&(const rc_type){.kind = RC_KIND_PATH})
#define RC_COLOR (&(const rc_type){.kind = RC_KIND_COLOR})
#define RC_COLOR_OR(list) (&(const rc_type){RC_KIND_COLOR, .words = (list)})
#define RC_WORD(list) (&(const rc_type){RC_KIND_WORD, .words = (list)})
#define RC_LIST_OF(type, low, high) (&(const rc_type){RC_KIND_LIST, .min = (low), .max = (high), .item = (type)})
#define RC_MAP_OF(type) (&(const rc_type){RC_KIND_MAP, .max = 4096, .item = (type)})
#define RC_RECORD(title, table) (&(const rc_type){RC_KIND_RECORD, .name = (title), .fields = (table)})
#define RC_EITHER(a, b) (&(const rc_type){RC_KIND_EITHER, .item = (a), .other = (b)})
#define RC_VERSION_FIELD {"version", RC_INTEGER(1, RC_FORMAT_VERSION), "1", "The version of the format."}
// clang-format on

enum { RC_FORMAT_VERSION = 1 };

static inline bool rc_field_is_required(const rc_field *field)
{
    return field->default_json && !field->default_json[0];
}

/* A record's keys in order, own and shared; NULL past the last. */
static inline const rc_field *rc_type_field(const rc_type *record, int index)
{
    for (const rc_field *field = record->fields; field->key; field++, index--)
        if (index == 0)
            return field;
    return record->shared && record->shared[index].key ? &record->shared[index] : 0;
}

/* NULL if the record has no such key. */
static inline const rc_field *rc_type_find_field(const rc_type *record, const char *key)
{
    const rc_field *field;
    for (int i = 0; (field = rc_type_field(record, i)); i++)
        if (strcmp(field->key, key) == 0)
            break;
    return field;
}

/* The default that a key left out of this record gets, or NULL. */
static inline const char *rc_field_default(const rc_type *record, const rc_field *field)
{
    for (const rc_field *shared = record->shared; record->inherits && shared->key; shared++)
        if (shared == field)
            return 0;
    return rc_field_is_required(field) ? 0 : field->default_json;
}

#endif
