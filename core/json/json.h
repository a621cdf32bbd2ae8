/* Strict JSON files, parsed by cJSON. Each file format is a table of keys (type.h). rc_json_check() validates
 * a document against it and adds the defaults, so reading values afterwards cannot fail. An error names the
 * file and the line or the key (syntax.h), and describe.h writes the same table as a JSON Schema and a
 * reference page. */
#ifndef RC_JSON_JSON_H
#define RC_JSON_JSON_H

#include "core/base/file.h"
#include "core/image/image.h"
#include "core/json/type.h"

#include <cJSON.h>

/* A part of a document that a setting (settings.h) has replaced. */
typedef struct rc_json_change {
    const char *setting, *place;
    const struct rc_json_change *earlier;
} rc_json_change;

typedef struct rc_json {
    const char *path;
    cJSON *root;
    const rc_json_change *changes; /* the latest; may be NULL */
} rc_json;

/* Both require an object at the top, and refuse a later `version`. `path` names the text in messages. */
rc_status rc_json_read(rc_arena *arena, const char *path, rc_json *out, rc_error *err);
rc_status rc_json_parse(rc_arena *arena, const char *path, const char *text, rc_json *out, rc_error *err);
/* Refuses a text of more than `limit` numbers, strings, lists and so on, before they take memory. */
rc_status rc_json_check_count(const char *path, const char *text, size_t limit, rc_error *err);

/* Checks keys, types and ranges; removes `comment` and `$schema`; adds the defaults. */
rc_status rc_json_check(const rc_json *file, const rc_type *type, rc_error *err);

/* Whether the item is of the type's JSON kind, which tells the two sides of a union apart. */
bool rc_json_has_kind(const cJSON *item, const rc_type *type);

/* Prepends "file: objects[2].material: ", and after the file any setting that has touched that place. */
void rc_json_locate(rc_error *err, const rc_json *file, const cJSON *item);

#define rc_bad_json(err, file, item, ...) \
    (rc_error_set(err, __VA_ARGS__), rc_json_locate(err, file, item), RC_BAD_INPUT)

/* Like RC_TRY, adding the place of `item` to the message. */
#define RC_TRY_AT(file, item, err, call)     \
    do {                                     \
        const rc_status tried_here = (call); \
        if (tried_here != RC_OK) {           \
            rc_json_locate(err, file, item); \
            return tried_here;               \
        }                                    \
    } while (0)

/* NULL if `object` is NULL or lacks the key. */
static inline cJSON *rc_json_get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline double rc_json_number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(rc_json_get(object, key));
}

static inline int rc_json_int(const cJSON *object, const char *key)
{
    return (int)rc_json_number(object, key);
}

static inline bool rc_json_flag(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(rc_json_get(object, key));
}

static inline const char *rc_json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(rc_json_get(object, key));
}

/* Whether rc_json_check() added the item, as the file left its key out. Only those keys are constant strings.
 */
static inline bool rc_json_is_default(const cJSON *item)
{
    return item->type & cJSON_StringIsConst;
}

/* The index of the word in `words`, or -1 if the key is absent. */
int rc_json_word(const cJSON *object, const char *key, const char *const *words);
rc_color rc_json_color(const cJSON *object, const char *key);
/* Reads a list of `count` numbers, or repeats one number. Leaves `out` alone if `item` is NULL. */
void rc_json_numbers(const cJSON *item, int count, double *out);
void rc_json_ints(const cJSON *item, int count, int *out);
/* Fails if more than one of `keys`, which end with NULL, is there. */
rc_status rc_json_at_most_one(const rc_json *file, const cJSON *object, const char *const *keys,
                              rc_error *err);

/* A new object to fill, freed with the arena. */
rc_status rc_json_create(rc_arena *arena, cJSON **out, rc_error *err);
/* Appends a new object to a list. */
cJSON *rc_json_add_object(cJSON *list);
/* Writes a cJSON tree; it can be passed to rc_file_write(). */
rc_status rc_json_print(FILE *file, const void *root, rc_error *err);
rc_status rc_json_save(const cJSON *root, const char *path, rc_error *err);

#endif
