/* A job's frames from the C model. Threads take whole frames, and share one when frames are fewer. */
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/render/blank_frames.h"
#include "core/render/renderer.h"
#include "core/suite/job.h"

#include <limits.h>
#include <pthread.h>

typedef struct drawing {
    rc_job *job;
    rc_frame_handler *handle;
    rc_test *test;
    int workers;
    pthread_mutex_t lock; /* guards all that follows */
    rc_playback playback;
    int next, done;
    rc_blank_frames blank;
    int failed; /* the earliest frame that did, so that the message does not depend on the threads */
    rc_status status;
    rc_error *err;
} drawing;

static int next_frame(drawing *d, bool finished_one, rc_frame_state *state)
{
    pthread_mutex_lock(&d->lock);
    /* Beside a simulation, drawing takes no time worth showing. */
    if (finished_one && !d->job->suite_case->simulates)
        rc_progress_report(&d->job->progress, ++d->done, d->job->frames.count);
    const int frame = d->status == RC_OK ? rc_frames_from(&d->job->frames, d->next) : -1;
    if (frame >= 0) {
        *state = rc_playback_state(&d->playback, frame);
        d->next = frame + 1;
    }
    pthread_mutex_unlock(&d->lock);
    return frame;
}

static rc_status work(drawing *d, rc_arena *arena, int threads, int *frame, rc_blank_frames *blank,
                      rc_error *err)
{
    rc_renderer renderer;
    rc_frame_state state;
    RC_TRY(rc_renderer_init(arena, &d->job->world, threads, &renderer, err));
    for (*frame = next_frame(d, false, &state); *frame >= 0; *frame = next_frame(d, true, &state)) {
        if (rc_progress_cancelled(&d->job->progress))
            return rc_interrupted(err);
        RC_TRY(rc_renderer_draw(&renderer, &state, err));
        rc_blank_frames_check(blank, &d->job->world, &renderer.image, *frame);
        rc_arena scratch = {0};
        const rc_status status = d->handle(d->job, &scratch, *frame, &renderer.image, d->test, err);
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}

static void run_worker(void *context, int index, int thread)
{
    (void)thread;
    drawing *d = context;
    rc_arena arena = {0};
    rc_error err;
    int frame = -1;
    rc_blank_frames blank = {0};
    const rc_status status = work(d, &arena, (d->job->threads + index) / d->workers, &frame, &blank, &err);
    rc_arena_free(&arena);
    pthread_mutex_lock(&d->lock);
    rc_blank_frames_merge(&d->blank, &blank);
    if (status != RC_OK && frame < d->failed) {
        d->failed = frame;
        d->status = status;
        *d->err = err;
    }
    pthread_mutex_unlock(&d->lock);
}

rc_status rc_job_draw(rc_job *job, rc_frame_handler *handle, rc_test *test, rc_error *err)
{
    const double started = rc_wall_seconds();
    drawing d = {job,
                 handle,
                 test,
                 .workers = RC_MIN(job->threads, job->frames.count),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .playback = {.camera = &job->world.scene->camera},
                 .failed = INT_MAX,
                 .err = err};
    rc_parallel(d.workers, d.workers, run_worker, &d);
    if (d.status == RC_OK)
        rc_blank_frames_warn(&d.blank, job->world.scene, job->frames.count,
                             rc_warning_list_sink(test->warnings));
    test->seconds = rc_wall_seconds() - started;
    return d.status;
}
