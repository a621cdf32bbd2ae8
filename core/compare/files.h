/* Compares pictures on disk: two files, two folders, or a folder and a file of frames. */
#ifndef RC_COMPARE_FILES_H
#define RC_COMPARE_FILES_H

#include "core/compare/file_pair.h"
#include "core/render/shard.h"

typedef struct rc_file_request {
    const char *expected, *actual;
    bool recursive;
    rc_raw_layout raw;
} rc_file_request;

typedef struct rc_file_pairs {
    rc_folder expected, actual;
    bool of_folders;
    rc_input_files *inputs;
    rc_file_pair *items;
    int count;
} rc_file_pairs;

/* Lists and pairs the pictures, and adds them to `inputs`. There may be none. */
rc_status rc_files_pair(rc_arena *arena, const rc_file_request *request, rc_input_files *inputs,
                        rc_file_pairs *out, rc_error *err);
/* Drops the pairs of other shards, which may be all. */
void rc_files_take_shard(rc_file_pairs *pairs, rc_shard shard);
/* The frames are recorded in order, however many threads read them. */
rc_status rc_files_compare(rc_arena *arena, const rc_file_pairs *pairs, rc_results *results, int threads,
                           const rc_progress *progress, rc_error *err);

#endif
