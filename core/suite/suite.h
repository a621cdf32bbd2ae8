/* A suite file, read and checked: cases, and where their goldens are. */
#ifndef RC_SUITE_SUITE_H
#define RC_SUITE_SUITE_H

#include "core/compare/rules.h"
#include "core/imageio/raw.h"
#include "core/json/json.h"

typedef struct rc_suite_case {
    const cJSON *item;
    const char *name;
    const char *scene, *bench; /* the path of one of these two */
    bool renders, simulates;
    bool picked;
    rc_regions boxes; /* of "ignore" */
    const char *mask; /* a path, or NULL */
    rc_compared_bits bits;
    rc_raw_layout raw; /* of goldens that have no header */
} rc_suite_case;

typedef struct rc_suite {
    rc_json file;
    const char *golden;
    rc_suite_case *cases;
    int count;
    void **by_name; /* a tree of the cases, for tsearch() */
    bool whole;     /* no case was picked by name */
} rc_suite;

extern const rc_type rc_suite_type;

static inline bool rc_json_is_suite(const rc_json *file)
{
    return rc_json_get(file->root, "cases") ||
           (rc_json_get(file->root, "golden") && !rc_json_get(file->root, "top"));
}

/* Opens none of the cases' files. Every case starts as picked. */
rc_status rc_suite_from_json(rc_arena *arena, const rc_json *file, rc_suite *out, rc_error *err);
/* Gives every case those of the two that are set. */
void rc_suite_override(rc_suite *suite, rc_compared_bits bits, rc_raw_layout raw);
/* Leaves only the named cases picked, unless there are no names. */
rc_status rc_suite_pick(rc_suite *suite, char *const *names, int count, rc_error *err);
/* In any letter case. NULL if there is none. */
rc_suite_case *rc_suite_find(const rc_suite *suite, const char *name);

#endif
