#include "core/compare/files.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/imageio/read.h"

#include <pthread.h>

static rc_status list_side(rc_arena *arena, const char *path, rc_folder *out, rc_error *err)
{
    return (rc_path_is_folder(path) ? rc_folder_list : rc_folder_of_file)(arena, path, out, err);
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
            .expected = order <= 0 ? expected->entries[e].path : NULL,
            .actual = order >= 0 ? actual->entries[a].path : NULL,
            .frame = order <= 0 ? expected->entries[e].frame : -1,
        };
        e += order <= 0;
        a += order >= 0;
    }
}

rc_status rc_files_pair(rc_arena *arena, const char *expected, const char *actual, rc_file_pairs *out,
                        rc_error *err)
{
    *out = (rc_file_pairs){0};
    RC_TRY(list_side(arena, expected, &out->expected, err));
    RC_TRY(list_side(arena, actual, &out->actual, err));
    const bool folders = rc_path_is_folder(expected);
    if (folders != rc_path_is_folder(actual))
        return rc_bad_input(err, "%s: this is a file but %s is a folder; give two PNG files or two folders",
                            folders ? actual : expected, folders ? expected : actual);
    if (!out->expected.count && !out->actual.count)
        return rc_bad_input(err, "%s: no PNG files here or in %s, so there is nothing to compare", expected,
                            actual);
    RC_NEW(arena, out->items, out->expected.count + out->actual.count, err);
    if (folders)
        merge_listings(out);
    else
        out->items[out->count++] = (rc_file_pair){rc_path_name(actual), expected, actual, -1};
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

rc_status rc_files_guard(const rc_file_pairs *pairs, const char *output, rc_error *err)
{
    RC_TRY(rc_folder_guard(&pairs->expected, output, err));
    return rc_folder_guard(&pairs->actual, output, err);
}

static rc_status guard_picture(rc_arena *scratch, const rc_file_pairs *pairs, const rc_results *results,
                               const char *name, rc_error *err)
{
    const char *path;
    rc_status status = rc_results_picture_path(scratch, results, name, &path, err);
    if (status == RC_OK && path)
        status = rc_files_guard(pairs, path, err);
    rc_arena_free(scratch);
    return status;
}

typedef struct run {
    const rc_file_pairs *pairs;
    rc_results *results;
    const rc_progress *progress;
    atomic_int end;            /* the first pair that failed, or the count */
    pthread_mutex_t lock;      /* guards all that follows */
    rc_frame_result *finished; /* one without a name is still to come */
    int recorded;
    rc_status status;
    rc_error *err;
} run;

typedef struct place {
    const rc_file_pairs *pairs;
    int frame;
} place;

static const rc_image *read_expected(void *context, rc_arena *arena, int offset)
{
    const place *at = context;
    return rc_folder_neighbour(arena, &at->pairs->expected, at->frame, offset);
}

static const rc_image *read_actual(void *context, rc_arena *arena, int offset)
{
    const place *at = context;
    return rc_folder_neighbour(arena, &at->pairs->actual, at->frame, offset);
}

static rc_status judge_files(rc_arena *scratch, const run *r, const rc_file_pair *files, rc_frame_result *out,
                             rc_error *err)
{
    if (rc_progress_cancelled(r->progress))
        return rc_environment_error(err, "interrupted");
    rc_image expected, actual;
    if (files->expected)
        RC_TRY(rc_png_read_any(scratch, files->expected, &expected, err));
    if (files->actual)
        RC_TRY(rc_png_read_any(scratch, files->actual, &actual, err));
    place at = {r->pairs, files->frame};
    const rc_pair pair = {files->name, files->expected ? &expected : NULL, files->actual ? &actual : NULL,
                          .neighbours = {read_expected, read_actual, &at}};
    return rc_results_compare(r->results, &pair, out, err);
}

/* The earliest failure is kept, so that the message does not depend on the threads. */
static void note_status(run *r, int index, rc_status status, const rc_error *err)
{
    if (status == RC_OK || index >= r->end)
        return;
    r->end = index;
    r->status = status;
    *r->err = *err;
}

static void compare_one(void *context, int index, int thread)
{
    (void)thread;
    run *r = context;
    if (index >= r->end)
        return;
    rc_arena scratch = {0};
    rc_error err = {""};
    rc_frame_result result = {0};
    const rc_status status = judge_files(&scratch, r, &r->pairs->items[index], &result, &err);
    rc_arena_free(&scratch);

    pthread_mutex_lock(&r->lock);
    r->finished[index] = result;
    note_status(r, index, status, &err);
    for (; r->recorded < r->end && r->finished[r->recorded].name; r->recorded++)
        note_status(r, r->recorded, rc_results_record(r->results, &r->finished[r->recorded], &err), &err);
    rc_progress_report(r->progress, r->recorded, r->pairs->count);
    pthread_mutex_unlock(&r->lock);
}

rc_status rc_files_compare(rc_arena *arena, const rc_file_pairs *pairs, rc_results *results, int threads,
                           const rc_progress *progress, rc_error *err)
{
    rc_arena scratch = {0};
    for (int i = 0; i < pairs->count; i++)
        RC_TRY(guard_picture(&scratch, pairs, results, pairs->items[i].name, err));

    run r = {pairs, results, progress, pairs->count, PTHREAD_MUTEX_INITIALIZER, .err = err};
    RC_NEW(arena, r.finished, pairs->count, err);
    rc_parallel(threads, pairs->count, compare_one, &r);
    pthread_mutex_destroy(&r.lock);
    return r.status;
}
