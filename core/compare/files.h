/* Compares pictures on disk: two files, or two folders. */
#ifndef RC_COMPARE_FILES_H
#define RC_COMPARE_FILES_H

#include "core/base/progress.h"
#include "core/compare/folder.h"
#include "core/compare/results.h"
#include "core/render/shard.h"

typedef struct rc_file_pair {
    const char *name;
    const char *expected, *actual; /* paths; either may be NULL */
    int frame;                     /* of the expected one; -1 if it has no number */
} rc_file_pair;

typedef struct rc_file_pairs {
    rc_folder expected, actual;
    rc_file_pair *items;
    int count;
} rc_file_pairs;

rc_status rc_files_pair(rc_arena *arena, const char *expected, const char *actual, rc_file_pairs *out,
                        rc_error *err);
/* Drops the pairs of other shards, which may be all. */
void rc_files_take_shard(rc_file_pairs *pairs, rc_shard shard);
/* Fails if writing to `output` would replace an input. */
rc_status rc_files_guard(const rc_file_pairs *pairs, const char *output, rc_error *err);
/* The results gets the pairs in order, however many threads read them. */
rc_status rc_files_compare(rc_arena *arena, const rc_file_pairs *pairs, rc_results *results, int threads,
                           const rc_progress *progress, rc_error *err);

#endif
