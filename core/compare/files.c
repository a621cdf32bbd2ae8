#include "core/compare/files.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/compare/folder_frames.h"
#include "core/imageio/endings.h"

#include <pthread.h>
#include <unistd.h>

/* Against a folder, a file of frames stands in for another. */
static rc_status list_side(rc_arena *arena, const rc_file_request *request, const char *path,
                           rc_file_pairs *pairs, rc_folder *out, rc_error *err)
{
    if (rc_path_is_folder(path))
        RC_TRY(rc_folder_list_for_diff(arena, path, request->raw, request->recursive, out, err));
    else if (!pairs->of_folders)
        RC_TRY(rc_folder_of_file(arena, path, request->raw, out, err));
    else if (rc_picture_format_of(path) != RC_FORMAT_PNG || access(path, F_OK) != 0)
        RC_TRY(rc_folder_of_frames(arena, path, request->raw, out, err));
    else
        return rc_bad_input(err, "%s: this is a file but %s is a folder; give two PNG files or two folders",
                            path, path == request->expected ? request->actual : request->expected);
    return rc_folder_add_to_inputs(out, pairs->inputs, err);
}

static void merge_listings(rc_file_pairs *pairs)
{
    const rc_folder *expected = &pairs->expected, *actual = &pairs->actual;
    for (int e = 0, a = 0; e < expected->count || a < actual->count;) {
        const int order = e == expected->count ? 1
                          : a == actual->count
                              ? -1
                              : rc_picture_order(expected->entries[e].name, actual->entries[a].name);
        pairs->items[pairs->count++] = (rc_file_pair){
            .name = order < 0 ? expected->entries[e].name : actual->entries[a].name,
            .expected = order <= 0 ? &expected->entries[e] : NULL,
            .actual = order >= 0 ? &actual->entries[a] : NULL,
        };
        e += order <= 0;
        a += order >= 0;
    }
}

rc_status rc_files_pair(rc_arena *arena, const rc_file_request *request, rc_input_files *inputs,
                        rc_file_pairs *out, rc_error *err)
{
    const bool folders = rc_path_is_folder(request->expected) || rc_path_is_folder(request->actual);
    *out = (rc_file_pairs){.of_folders = folders, .inputs = inputs};
    RC_TRY(list_side(arena, request, request->expected, out, &out->expected, err));
    RC_TRY(list_side(arena, request, request->actual, out, &out->actual, err));
    RC_NEW(arena, out->items, out->expected.count + out->actual.count, err);
    if (folders)
        merge_listings(out);
    else
        out->items[out->count++] =
            (rc_file_pair){rc_path_name(request->actual), out->expected.entries, out->actual.entries};
    return RC_OK;
}

void rc_files_take_shard(rc_file_pairs *pairs, rc_shard shard)
{
    const int count = pairs->count;
    pairs->count = 0;
    for (int i = 0; i < count; i++)
        if (rc_shard_has(shard, i))
            pairs->items[pairs->count++] = pairs->items[i];
}

/* A pair's results, which wait for those of the pairs before it. */
typedef struct outcome {
    rc_arena arena;
    rc_frame_results frames;
    bool finished;
} outcome;

typedef struct run {
    const rc_file_pairs *pairs;
    rc_file_comparison comparison;
    rc_results *results;
    atomic_int end;       /* the first pair that failed, or the count */
    pthread_mutex_t lock; /* guards all that follows */
    outcome *outcomes;
    int recorded;
    rc_status status;
    rc_error *err;
} run;

/* The earliest failure is kept, so that the message does not depend on the threads. */
static void note_status(run *r, int index, rc_status status, const rc_error *err)
{
    if (status == RC_OK || index >= r->end)
        return;
    r->end = index;
    r->status = status;
    *r->err = *err;
}

static rc_status record(rc_results *results, outcome *done, rc_error *err)
{
    for (size_t i = 0; i < done->frames.count; i++)
        RC_TRY(rc_results_record(results, &done->frames.items[i], err));
    rc_arena_free(&done->arena);
    return RC_OK;
}

static void compare_one(void *context, int index, int thread)
{
    (void)thread;
    run *r = context;
    if (index >= r->end)
        return;
    rc_error err = {""};
    outcome done = {.finished = true};
    const rc_status status =
        rc_file_pair_compare(&done.arena, &r->comparison, &r->pairs->items[index], &done.frames, &err);

    pthread_mutex_lock(&r->lock);
    r->outcomes[index] = done;
    note_status(r, index, status, &err);
    for (; r->recorded < r->end && r->outcomes[r->recorded].finished; r->recorded++)
        note_status(r, r->recorded, record(r->results, &r->outcomes[r->recorded], &err), &err);
    rc_progress_report(r->comparison.progress, r->recorded, r->pairs->count);
    pthread_mutex_unlock(&r->lock);
}

rc_status rc_files_compare(rc_arena *arena, const rc_file_pairs *pairs, rc_results *results, int threads,
                           const rc_progress *progress, rc_error *err)
{
    const rc_file_comparison comparison = {&pairs->expected, &pairs->actual, pairs->of_folders,
                                           pairs->inputs,    results,        progress};
    for (int i = 0; i < pairs->count; i++)
        RC_TRY(rc_file_comparison_guard(&comparison, pairs->items[i].name, err));

    run r = {pairs, comparison, results, pairs->count, PTHREAD_MUTEX_INITIALIZER, .err = err};
    RC_NEW(arena, r.outcomes, pairs->count, err);
    rc_parallel(threads, pairs->count, compare_one, &r);
    pthread_mutex_destroy(&r.lock);
    for (int i = 0; i < pairs->count; i++)
        rc_arena_free(&r.outcomes[i].arena);
    return r.status;
}
