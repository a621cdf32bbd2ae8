#include "core/suite/runner.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/report/run_fingerprint.h"
#include "core/suite/checksums.h"
#include "core/suite/job.h"
#include "core/suite/partition.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A simulated frame beside a drawn one. It only steers the order and the threads. */
enum { SIMULATION_COST = 100 };

/* The parts of a shard's fingerprint that come from loading the cases. */
typedef struct checksums {
    rc_checksum inputs, frames, goldens;
} checksums;

typedef struct task {
    struct run *run;
    const rc_suite_case *suite_case;
    rc_arena arena;      /* for the message */
    rc_status status;    /* of loading */
    const char *message; /* the same */
    checksums checksums;
    int frames;    /* in all shards */
    int64_t place; /* of the first */
    double cost, frames_done;
    bool done;
    rc_case_outcome outcome;
} task;

typedef struct run {
    const rc_suite_request *request;
    rc_partition partition;
    task *tasks, **queue;
    int count, queued, frames;
    double cost;
    pthread_mutex_t lock; /* guards all that follows, and each task's `done` and `frames_done` */
    pthread_cond_t freed;
    int free_threads, started, announced;
    double frames_done;
    rc_status status;
    rc_error *err;
} run;

static rc_status load_case(rc_arena *arena, task *t, rc_error *err)
{
    const rc_suite_request *request = t->run->request;
    rc_scene_overrides quiet = request->scene;
    quiet.warnings = NULL;
    rc_test_input input;
    RC_TRY(rc_test_input_load(arena, request->suite, t->suite_case, &quiet, &input, err));
    t->frames = input.frames.count;
    if (!rc_report_settings_of(request->report)->fingerprint)
        return RC_OK;
    rc_checksum_add_frames(&t->checksums.frames, &input.frames);
    RC_TRY(rc_checksum_add_input(&t->checksums.inputs, &input, err));
    const rc_checksum masks = rc_regions_masks_checksum(&input.regions);
    rc_checksum_add(&t->checksums.inputs, &masks, sizeof masks);
    /* Shards that update change the goldens under each other. */
    if (request->update)
        return RC_OK;
    rc_goldens goldens;
    RC_TRY(rc_goldens_list(arena, request->suite, t->suite_case, &input, &goldens, err));
    for (int i = 0; i < goldens.folder.count; i++) {
        const char *path = goldens.folder.entries[i].path, *mask;
        rc_checksum_add_named_file(&t->checksums.goldens, path);
        RC_TRY(rc_mask_find(arena, path, &mask, err));
        if (mask)
            rc_checksum_add_named_file(&t->checksums.goldens, mask);
    }
    for (size_t i = 0; i < goldens.stale.count; i++)
        rc_checksum_add_named_file(&t->checksums.goldens, goldens.stale.items[i].path);
    return RC_OK;
}

/* The input is not kept: a thousand scenes need not fit in memory at once. */
static void count_frames(void *context, int index, int thread)
{
    (void)thread;
    task *t = &((run *)context)->tasks[index];
    if (rc_progress_cancelled(&t->run->request->progress))
        return;
    rc_arena arena = {0};
    rc_error err, ignored;
    t->status = load_case(&arena, t, &err);
    if (t->status != RC_OK && rc_arena_printf(&t->arena, &t->message, &ignored, "%s", err.message) != RC_OK)
        t->message = "out of memory";
    rc_arena_free(&arena);
}

/* Tells the report what the run asks for, so that it can miss what never comes. */
static rc_status describe_run(const run *r, rc_error *err)
{
    const rc_suite_request *request = r->request;
    rc_report_settings *settings = rc_report_settings_of(request->report);
    settings->cases_not_picked = request->suite->count - r->count;
    rc_checksum suite = {0}, cases = {0};
    checksums all = {0};
    bool loaded = true;
    for (const task *t = r->tasks; t < r->tasks + r->count; t++) {
        const rc_suite_case *suite_case = t->suite_case;
        /* An update takes a scene's goldens from the C model, whatever the case runs. */
        const int runs = suite_case->simulates + (request->update ? !suite_case->bench : suite_case->renders);
        settings->frames_requested += (int64_t)runs * t->outcome.frames;
        settings->frames_of_all_shards += (int64_t)runs * t->frames;
        rc_checksum_add(&cases, suite_case->name, strlen(suite_case->name));
        rc_checksum_add(&all.inputs, &t->checksums.inputs, sizeof(rc_checksum));
        rc_checksum_add(&all.frames, &t->checksums.frames, sizeof(rc_checksum));
        rc_checksum_add(&all.goldens, &t->checksums.goldens, sizeof(rc_checksum));
        loaded = loaded && t->status == RC_OK;
    }
    RC_TRY(rc_checksum_add_suite(&suite, request->suite, err));
    rc_run_fingerprint_add(settings->fingerprint, "suite", &suite);
    rc_run_fingerprint_add(settings->fingerprint, "cases", &cases);
    rc_run_fingerprint_add(settings->fingerprint, "frames", loaded ? &all.frames : NULL);
    rc_run_fingerprint_add(settings->fingerprint, "inputs", loaded ? &all.inputs : NULL);
    rc_run_fingerprint_add(settings->fingerprint, "goldens", loaded ? &all.goldens : NULL);
    return RC_OK;
}

static int by_cost(const void *a, const void *b)
{
    const task *first = *(task *const *)a, *second = *(task *const *)b;
    return first->cost != second->cost ? (first->cost < second->cost ? 1 : -1) : (int)(first - second);
}

/* A case that does not load is in every shard, as the others' frames may have been assigned wrongly. */
static void assign_frames(run *r)
{
    r->partition.shard = r->request->shard;
    for (task *t = r->tasks; t < r->tasks + r->count; t++)
        r->partition.bench_frames += t->suite_case->bench ? t->frames : 0;
    int64_t places[2] = {r->partition.bench_frames, 0};
    for (task *t = r->tasks; t < r->tasks + r->count; t++) {
        t->place = places[t->suite_case->bench != NULL];
        places[t->suite_case->bench != NULL] += t->frames;
        for (int i = 0; i < t->frames; i++)
            t->outcome.frames += rc_partition_has(r->partition, t->place + i);
        t->cost = (double)t->outcome.frames * (t->suite_case->simulates ? SIMULATION_COST : 1);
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
    r->frames_done += frames - t->frames_done;
    t->frames_done = frames;
    rc_progress_report(&r->request->progress, r->frames_done, r->frames);
    pthread_mutex_unlock(&r->lock);
}

static rc_status open_job(const task *t, rc_job *job, rc_error *err)
{
    if (t->status != RC_OK) {
        rc_error_set(err, "%s", t->message);
        return t->status;
    }
    rc_scene_overrides base = job->request->scene;
    base.warnings = rc_warning_list_sink(job->warnings);
    base.files = NULL; /* an update spares the case's own inputs, but may change another's */
    RC_TRY(rc_test_input_load(job->arena, job->request->suite, t->suite_case, &base, &job->input, err));
    const rc_frames *all = &job->input.frames;
    if (all->count != t->frames)
        return rc_bad_input(err, "%s: changed during the run; run the suite again",
                            t->suite_case->bench ? t->suite_case->bench : t->suite_case->scene);
    job->frames = (rc_frames){.total = all->total, .count = t->outcome.frames};
    RC_NEW(job->arena, job->frames.bits, all->total / 8 + 1, err);
    int64_t place = t->place;
    job->owns_stale_goldens = rc_partition_has(t->run->partition, place);
    for (int frame = 0; (frame = rc_frames_from(all, frame)) >= 0; frame++)
        if (rc_partition_has(t->run->partition, place++))
            job->frames.bits[frame / 8] |= (uint8_t)(1 << frame % 8);
    return rc_job_open(job, err);
}

static rc_status run_job(task *t, rc_arena *arena, int threads, rc_error *err)
{
    const rc_suite_request *request = t->run->request;
    rc_job job = {request,
                  t->suite_case,
                  arena,
                  .threads = threads,
                  .progress = {note_progress, t, request->progress.stop},
                  .outcome = &t->outcome};
    RC_TRY(rc_warning_list_create(arena, &job.warnings, err));
    const rc_status opened = open_job(t, &job, err);
    if (opened == RC_OK)
        return (request->update ? rc_job_update : rc_job_test)(&job, err);
    rc_test *test;
    RC_TRY(rc_job_add_test(&job, t->suite_case->renders ? "render" : "sim", true, &test, err));
    rc_test_fail(test, opened, err->message);
    return RC_OK;
}

/* A case gets threads by its share of the work, as far as they are free. */
static task *start_next(run *r, int *threads)
{
    pthread_mutex_lock(&r->lock);
    while (r->free_threads == 0)
        pthread_cond_wait(&r->freed, &r->lock);
    task *t = r->queue[r->started++];
    const int earned = t->suite_case->bench ? 1 : (int)ceil(r->request->jobs * t->cost / fmax(r->cost, 1));
    *threads = RC_CLAMP(earned, 1, r->free_threads);
    r->free_threads -= *threads;
    pthread_mutex_unlock(&r->lock);
    return t;
}

static void run_task(void *context, int index, int thread)
{
    (void)index, (void)thread;
    run *r = context;
    const rc_suite_request *request = r->request;
    int threads;
    task *t = start_next(r, &threads);
    rc_arena arena = {0};
    rc_error err = {""};
    const rc_status status =
        rc_progress_cancelled(&request->progress) ? RC_OK : run_job(t, &arena, threads, &err);
    rc_arena_free(&arena);
    note_progress(t, 1, 1);

    pthread_mutex_lock(&r->lock);
    if (status != RC_OK) {
        r->status = status;
        *r->err = err;
    }
    t->done = !rc_progress_cancelled(&request->progress);
    for (; r->announced < r->count && r->tasks[r->announced].done; r->announced++)
        if (r->tasks[r->announced].outcome.test_count)
            request->on_case_done(request->context, &r->tasks[r->announced].outcome);
    r->free_threads += threads;
    pthread_cond_broadcast(&r->freed);
    pthread_mutex_unlock(&r->lock);
}

static rc_status report_orphans(rc_arena *arena, const rc_suite_request *request, rc_error *err)
{
    const char *golden = request->suite->golden;
    rc_golden_list orphans;
    rc_error failure;
    const rc_status status = rc_goldens_list_orphans(
        arena, request->suite, &orphans, &rc_report_settings_of(request->report)->files_skipped, &failure);
    if (status == RC_OK && orphans.count == 0)
        return RC_OK;
    rc_text advice = {""};
    rc_text_append(&advice, "%s: has goldens that no case makes; delete them, or add their cases", golden);
    rc_case_outcome outcome = {.test_count = 1};
    RC_TRY(rc_report_add_test(request->report, RC_WHOLE_SUITE, "goldens", &(rc_compare_rules){0},
                              outcome.tests, err));
    RC_TRY(rc_test_add_stale(outcome.tests[0], &(rc_folder){0}, &orphans, err));
    rc_test_fail(outcome.tests[0], RC_MAX(status, RC_MISMATCH),
                 status == RC_OK ? advice.text : failure.message);
    request->on_case_done(request->context, &outcome);
    return RC_OK;
}

static void free_arena(void *arena)
{
    rc_arena_free(arena);
}

rc_status rc_suite_run(rc_arena *arena, const rc_suite_request *request, rc_error *err)
{
    const rc_suite *suite = request->suite;
    run r = {request, .lock = PTHREAD_MUTEX_INITIALIZER, .freed = PTHREAD_COND_INITIALIZER,
             .free_threads = request->jobs, .err = err};
    RC_NEW(arena, r.tasks, suite->count, err);
    RC_NEW(arena, r.queue, suite->count, err);
    for (const rc_suite_case *suite_case = suite->cases; suite_case < suite->cases + suite->count;
         suite_case++) {
        if (!suite_case->picked)
            continue;
        r.tasks[r.count] = (task){&r, suite_case, .outcome.name = suite_case->name};
        RC_TRY(rc_arena_defer(arena, free_arena, &r.tasks[r.count++].arena, err));
    }
    rc_parallel(request->jobs, r.count, count_frames, &r);
    RC_TRY(rc_input_files_check(request->scene.files, err));
    if (rc_progress_cancelled(&request->progress))
        return rc_environment_error(err, "interrupted");
    assign_frames(&r);
    RC_TRY(describe_run(&r, err));
    rc_parallel(request->jobs, r.queued, run_task, &r);
    if (rc_progress_cancelled(&request->progress))
        return rc_environment_error(err, "interrupted%s",
                                    request->update ? "; the goldens written so far are whole" : "");
    RC_TRY(r.status);
    return suite->whole && request->shard.number <= 1 ? report_orphans(arena, request, err) : RC_OK;
}
