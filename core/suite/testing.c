/* The cases are counted, dealt to the shards, and run several at a time, the longest first. */
#include "core/suite/testing.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/suite/job.h"
#include "core/suite/share.h"

#include <pthread.h>
#include <stdlib.h>

/* A simulated frame beside a drawn one. It only steers the order and the threads. */
enum { SIMULATION_COST = 100 };

/* In the report, for what is about the whole suite. No case can have this name. */
#define NO_CASE "-suite-"

typedef struct task {
    struct run *run;
    const rc_suite_case *one;
    rc_arena arena;      /* for the outcome */
    rc_status status;    /* of loading */
    const char *message; /* the same */
    bool guards_output;  /* the message is about that, and stops the whole run */
    int frames;          /* in all shards */
    int64_t place;       /* of the first */
    double cost, told;
    bool done;
    rc_case_outcome outcome;
} task;

typedef struct run {
    const rc_testing *testing;
    rc_share share;
    task *tasks, **queue;
    int count, queued, frames;
    double cost;
    pthread_mutex_t lock; /* guards all that follows, and each task's `done` and `told` */
    pthread_cond_t freed;
    int free_threads, started, told;
    double frames_done;
    rc_status status;
    rc_error *err;
} run;

static rc_status guard_outputs(const rc_testing *testing, const rc_subject *subject, rc_error *err)
{
    for (const char *const *path = testing->other_outputs; *path; path++)
        RC_TRY(rc_subject_guard(subject, *path, err));
    return RC_OK;
}

/* The subject is not kept: a thousand scenes need not fit in memory at once. */
static void count_frames(void *context, int index, int thread)
{
    (void)thread;
    const rc_testing *testing = ((run *)context)->testing;
    task *t = &((run *)context)->tasks[index];
    if (rc_progress_cancelled(&testing->progress))
        return;
    rc_scene_overrides quiet = testing->scene;
    quiet.warnings = NULL;
    rc_arena arena = {0};
    rc_subject subject;
    rc_error err, ignored;
    t->status = rc_subject_load(&arena, testing->suite, t->one, &quiet, &subject, &err);
    if (t->status == RC_OK) {
        t->frames = subject.frames.count;
        t->status = guard_outputs(testing, &subject, &err);
        t->guards_output = t->status != RC_OK;
    }
    if (t->status != RC_OK && rc_arena_printf(&t->arena, &t->message, &ignored, "%s", err.message) != RC_OK)
        t->message = "out of memory";
    rc_arena_free(&arena);
}

static int by_cost(const void *a, const void *b)
{
    const task *first = *(task *const *)a, *second = *(task *const *)b;
    return first->cost != second->cost ? (first->cost < second->cost ? 1 : -1) : (int)(first - second);
}

/* A case that does not load is in every shard, as the others' frames may have been dealt wrongly. */
static void deal(run *r)
{
    r->share.shard = r->testing->shard;
    for (task *t = r->tasks; t < r->tasks + r->count; t++)
        r->share.bench_frames += t->one->bench ? t->frames : 0;
    int64_t places[2] = {r->share.bench_frames, 0};
    for (task *t = r->tasks; t < r->tasks + r->count; t++) {
        t->place = places[t->one->bench != NULL];
        places[t->one->bench != NULL] += t->frames;
        for (int i = 0; i < t->frames; i++)
            t->outcome.frames += rc_share_has(r->share, t->place + i);
        t->cost = (double)t->outcome.frames * (t->one->simulates ? SIMULATION_COST : 1);
        r->cost += t->cost;
        r->frames += t->outcome.frames;
        t->done = t->status == RC_OK && t->outcome.frames == 0;
        if (!t->done)
            r->queue[r->queued++] = t;
    }
    qsort(r->queue, (size_t)r->queued, sizeof(task *), by_cost);
}

static void note_progress(void *context, double done, int total)
{
    task *t = context;
    run *r = t->run;
    const double frames = t->outcome.frames * done / RC_MAX(total, 1);
    pthread_mutex_lock(&r->lock);
    r->frames_done += frames - t->told;
    t->told = frames;
    rc_progress_report(&r->testing->progress, r->frames_done, r->frames);
    pthread_mutex_unlock(&r->lock);
}

static rc_status keep_text(task *t, const char *message, rc_error *err)
{
    RC_TRY(rc_arena_printf(&t->arena, &message, err, "%s", message));
    RC_PUSH(&t->arena, t->outcome.warnings, message, err);
    return RC_OK;
}

static void keep_warning(void *context, const char *message)
{
    rc_error ignored;
    keep_text(context, message, &ignored);
}

static rc_status open_job(const task *t, rc_job *job, rc_error *err)
{
    if (t->status != RC_OK) {
        rc_error_set(err, "%s", t->message);
        return t->status;
    }
    rc_scene_overrides base = job->testing->scene;
    base.warnings = job->warnings;
    RC_TRY(rc_subject_load(job->arena, job->testing->suite, t->one, &base, &job->subject, err));
    const rc_frames *all = &job->subject.frames;
    if (all->count != t->frames)
        return rc_bad_input(err, "%s: changed during the run; run the suite again",
                            t->one->bench ? t->one->bench : t->one->scene);
    job->frames = (rc_frames){.total = all->total, .count = t->outcome.frames};
    RC_NEW(job->arena, job->frames.bits, all->total / 8 + 1, err);
    int64_t place = t->place;
    job->minds_folder = rc_share_has(t->run->share, place);
    for (int frame = 0; (frame = rc_frames_from(all, frame)) >= 0; frame++)
        if (rc_share_has(t->run->share, place++))
            job->frames.bits[frame / 8] |= (uint8_t)(1 << frame % 8);
    return rc_job_open(job, err);
}

static rc_status run_job(task *t, rc_arena *arena, int threads, rc_error *err)
{
    const rc_testing *testing = t->run->testing;
    const rc_warnings warnings = {keep_warning, t};
    rc_job job = {testing,
                  t->one,
                  arena,
                  .threads = threads,
                  .progress = {note_progress, t, testing->progress.stop},
                  .outcome = &t->outcome,
                  .warnings = &warnings};
    const rc_status opened = open_job(t, &job, err);
    if (opened == RC_OK)
        return (testing->update ? rc_job_update : rc_job_test)(&job, err);
    rc_case *part;
    RC_TRY(rc_job_add_part(&job, t->one->renders ? "render" : "sim", true, &part, err));
    rc_part_fail(part, opened, err->message);
    return RC_OK;
}

/* A case gets threads by its share of the work, as far as they are free. */
static task *start_next(run *r, int *threads)
{
    pthread_mutex_lock(&r->lock);
    while (r->free_threads == 0)
        pthread_cond_wait(&r->freed, &r->lock);
    task *t = r->queue[r->started++];
    const int earned = t->one->bench ? 1 : (int)ceil(r->testing->jobs * t->cost / fmax(r->cost, 1));
    *threads = RC_CLAMP(earned, 1, r->free_threads);
    r->free_threads -= *threads;
    pthread_mutex_unlock(&r->lock);
    return t;
}

static void run_task(void *context, int index, int thread)
{
    (void)index, (void)thread;
    run *r = context;
    const rc_testing *testing = r->testing;
    int threads;
    task *t = start_next(r, &threads);
    rc_arena arena = {0};
    rc_error err = {""};
    const rc_status status =
        rc_progress_cancelled(&testing->progress) ? RC_OK : run_job(t, &arena, threads, &err);
    rc_arena_free(&arena);
    note_progress(t, 1, 1);

    pthread_mutex_lock(&r->lock);
    if (status != RC_OK) {
        r->status = status;
        *r->err = err;
    }
    t->done = !rc_progress_cancelled(&testing->progress);
    for (; r->told < r->count && r->tasks[r->told].done; r->told++)
        if (r->tasks[r->told].outcome.part_count)
            testing->tell(testing->context, &r->tasks[r->told].outcome);
    r->free_threads += threads;
    pthread_cond_broadcast(&r->freed);
    pthread_mutex_unlock(&r->lock);
}

static rc_status report_orphans(rc_arena *arena, const rc_testing *testing, rc_error *err)
{
    const char *golden = testing->suite->golden;
    rc_golden_list orphans;
    rc_error text;
    rc_status status = rc_goldens_list_orphans(arena, testing->suite, &orphans, &text);
    if (status == RC_OK && orphans.count == 0)
        return RC_OK;
    if (status == RC_OK)
        rc_error_set(&text, "%s: has goldens that no case makes; delete them, or add their cases", golden);
    rc_case_outcome outcome = {.part_count = 1};
    RC_TRY(
        rc_report_add_case(testing->report, NO_CASE, "goldens", &(rc_compare_rules){0}, outcome.parts, err));
    RC_TRY(rc_part_add_stale(outcome.parts[0], &orphans, err));
    rc_part_fail(outcome.parts[0], RC_MAX(status, RC_MISMATCH), text.message);
    testing->tell(testing->context, &outcome);
    return RC_OK;
}

/* The reports keep what was found, and cannot be taken for a success. */
static rc_status report_interruption(const rc_testing *testing, rc_error *err)
{
    rc_case *part;
    RC_TRY(rc_report_add_case(testing->report, NO_CASE, "suite", &(rc_compare_rules){0}, &part, err));
    rc_part_fail(part, RC_ENVIRONMENT_ERROR, "interrupted");
    RC_TRY(rc_report_write(testing->report, err));
    return rc_environment_error(err, "interrupted%s",
                                testing->update ? "; the goldens written so far are whole" : "");
}

static void free_arena(void *arena)
{
    rc_arena_free(arena);
}

rc_status rc_testing_run(rc_arena *arena, const rc_testing *testing, rc_error *err)
{
    const rc_suite *suite = testing->suite;
    run r = {testing, .lock = PTHREAD_MUTEX_INITIALIZER, .freed = PTHREAD_COND_INITIALIZER,
             .free_threads = testing->jobs, .err = err};
    RC_NEW(arena, r.tasks, suite->count, err);
    RC_NEW(arena, r.queue, suite->count, err);
    for (const rc_suite_case *one = suite->cases; one < suite->cases + suite->count; one++) {
        if (!one->picked)
            continue;
        r.tasks[r.count] = (task){&r, one, .outcome.name = one->name};
        RC_TRY(rc_arena_defer(arena, free_arena, &r.tasks[r.count++].arena, err));
    }
    rc_parallel(testing->jobs, r.count, count_frames, &r);
    for (const task *t = r.tasks; t < r.tasks + r.count; t++)
        if (t->guards_output)
            return rc_bad_input(err, "%s", t->message);
    if (rc_progress_cancelled(&testing->progress))
        return rc_environment_error(err, "interrupted");
    deal(&r);
    rc_parallel(testing->jobs, r.queued, run_task, &r);
    if (rc_progress_cancelled(&testing->progress))
        return report_interruption(testing, err);
    RC_TRY(r.status);
    return suite->whole && testing->shard.number <= 1 ? report_orphans(arena, testing, err) : RC_OK;
}
