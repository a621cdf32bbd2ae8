/* A design is built once. A scene's frames are then packed and run in batches, several at a time. */
#include "core/sim/sim.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/pack/pack.h"
#include "core/sim/judge.h"
#include "core/sim/scratch.h"

#include <pthread.h>

enum { MAX_BATCH = 1000 };

typedef struct run {
    const rc_sim *sim;
    rc_build builds[2];
    int build_count;
    int *frames; /* those that are simulated: a bench cannot skip any */
    int frame_count, batches;
    atomic_int stop;

    pthread_mutex_t lock; /* guards all that follows */
    double done;
    rc_sim_outcome outcome;
    rc_status status;
    rc_error *err;
} run;

typedef struct batch {
    run *run;
    rc_arena arena;
    const int *frames;
    int count;
    double told, base; /* frames done: as last told, and before the capture that is running */
    rc_watcher watcher;
    rc_capture *captures[2];
    rc_sim_outcome outcome;
} batch;

/* Captures call this often, so it also passes the caller's stop on to them. */
static void note_progress(void *context, double part, int total)
{
    (void)total;
    batch *b = context;
    run *r = b->run;
    const double done = b->base + part / r->build_count;
    if (rc_watcher_stopped(&r->sim->watcher))
        r->stop = true;
    pthread_mutex_lock(&r->lock);
    r->done += done - b->told;
    b->told = done;
    rc_watcher_tell(&r->sim->watcher, r->done, r->frame_count);
    pthread_mutex_unlock(&r->lock);
}

static rc_status pack_bench(rc_arena *arena, const rc_scene *scene, const int *frames, int count,
                            const rc_bench **out, rc_error *err)
{
    const char *folder, *path;
    rc_bench *bench;
    RC_NEW(arena, bench, 1, err);
    RC_TRY(rc_scratch_create(arena, &folder, err));
    RC_TRY(rc_pack_write(scene, frames, count, folder, err));
    RC_TRY(rc_path_join(arena, folder, "bench.json", &path, err));
    *out = bench;
    return rc_bench_load(arena, path, bench, err);
}

static rc_status locate(const batch *b, int frame, rc_status status, rc_error *err)
{
    const rc_sim *sim = b->run->sim;
    if (status != RC_OK)
        rc_error_prepend(err, "%s: frame %d, ", sim->bench ? sim->bench->file.path : sim->world->scene->path,
                         frame);
    return status;
}

static rc_status run_frame(batch *b, rc_judge *judge, int index, rc_error *err)
{
    const run *r = b->run;
    const int frame = b->frames[index];
    rc_captured captured[2];
    for (int i = 0; i == 0 || i < r->build_count; i++) {
        b->base = index + (double)i / r->build_count;
        RC_TRY(locate(b, frame, rc_capture_next(b->captures[i], &captured[i], err), err));
    }
    b->outcome.width = captured[0].image->width;
    b->outcome.height = captured[0].image->height;
    if (!rc_frames_has(r->sim->frames, frame))
        return RC_OK;
    return rc_judge_frame(judge, frame, &captured[0], r->build_count > 1 ? &captured[1] : NULL, err);
}

static rc_status run_batch(batch *b, rc_error *err)
{
    const run *r = b->run;
    const rc_sim *sim = r->sim;
    const rc_bench *bench = sim->bench;
    if (!bench)
        RC_TRY(pack_bench(&b->arena, sim->world->scene, b->frames, b->count, &bench, err));
    for (int i = 0; i < r->build_count; i++)
        RC_TRY(rc_capture_start(&b->arena, &r->builds[i], bench, sim->timeout, &b->watcher, &b->captures[i],
                                err));
    rc_judge judge = {.arena = &b->arena, .sim = sim, .unknown_rule = bench->unknown};
    for (int i = 0; i < b->count; i++)
        RC_TRY(run_frame(b, &judge, i, err));
    for (int i = r->build_count - 1; i >= 0; i--)
        RC_TRY(locate(b, b->frames[b->count - 1], rc_capture_finish(b->captures[i], &b->outcome.timing, err),
                      err));
    return RC_OK;
}

static void batch_task(void *context, int index, int thread)
{
    (void)thread;
    run *r = context;
    if (r->stop)
        return;
    const int first = (int)((int64_t)r->frame_count * index / r->batches);
    const int end = (int)((int64_t)r->frame_count * (index + 1) / r->batches);
    batch b = {.run = r, .frames = r->frames + first, .count = end - first};
    b.watcher = (rc_watcher){note_progress, &b, &r->stop};
    rc_error err;
    const rc_status status = run_batch(&b, &err);
    rc_arena_free(&b.arena);

    pthread_mutex_lock(&r->lock);
    if (status != RC_OK && r->status == RC_OK) {
        r->status = status;
        *r->err = err;
        r->stop = true;
    }
    /* No batch is longer than the last, so none has seen more of the timing. */
    if (index == r->batches - 1)
        r->outcome = b.outcome;
    pthread_mutex_unlock(&r->lock);
}

static rc_status prepare(rc_arena *arena, run *r, rc_error *err)
{
    const rc_sim *sim = r->sim;
    RC_NEW(arena, r->frames, sim->frames->total, err);
    for (int next = 0, chosen; (chosen = rc_frames_from(sim->frames, next)) >= 0; next = chosen + 1)
        for (int frame = sim->bench ? next : chosen; frame <= chosen; frame++)
            r->frames[r->frame_count++] = frame;

    const rc_bench *bench = sim->bench;
    if (!bench)
        RC_TRY(pack_bench(arena, sim->world->scene, r->frames, 1, &bench, err));
    for (rc_simulator simulator = RC_ICARUS; simulator < RC_BOTH_SIMULATORS; simulator++)
        if (sim->simulator == simulator || sim->simulator == RC_BOTH_SIMULATORS)
            RC_TRY(
                rc_build_create(arena, bench, simulator, &sim->watcher, &r->builds[r->build_count++], err));
    return RC_OK;
}

rc_status rc_sim_run(const rc_sim *sim, rc_sim_outcome *out, rc_error *err)
{
    rc_arena arena = {0};
    run r = {.sim = sim, .batches = 1, .lock = PTHREAD_MUTEX_INITIALIZER, .err = err};
    r.status = prepare(&arena, &r, err);
    /* A stream needs its frames in order. */
    const int jobs =
        sim->output && sim->output->kind == RC_TO_STREAM ? 1 : RC_MIN(sim->jobs, sim->frames->count);
    if (sim->world && rc_pack_splits(sim->world->scene))
        r.batches = jobs * (int)rc_ceil_div(sim->frames->count, (int64_t)jobs * MAX_BATCH);
    rc_watcher_tell(&sim->watcher, 0, r.frame_count);
    if (r.status == RC_OK)
        rc_parallel(jobs, r.batches, batch_task, &r);
    rc_arena_free(&arena);
    *out = r.outcome;
    if (rc_watcher_stopped(&sim->watcher))
        return rc_interrupted(err);
    RC_TRY(r.status);
    return sim->golden && sim->frames->count == sim->frames->total ? rc_judge_missing(sim, err) : RC_OK;
}
