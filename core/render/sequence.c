#include "core/render/sequence.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/imageio/png/encode.h"
#include "core/imageio/png/stamp.h"
#include "core/imageio/ppm.h"
#include "core/render/fingerprint.h"
#include "core/render/renderer.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

typedef struct run {
    const rc_sequence *sequence;
    int workers;
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    rc_playback playback;
    int next_frame, started, finished;
    rc_sequence_stats stats;
    rc_status status;
    rc_error *err;
} run;

typedef struct job {
    int turn;
    rc_frame_state state;
} job;

typedef struct worker {
    rc_arena arena;
    rc_renderer renderer;
    rc_png_writer writer;
    rc_checksum inputs; /* of the frame in hand */
    double encode_ms;
    int kept;
    rc_blank_frames blank;
} worker;

static bool take_job(run *r, job *out)
{
    pthread_mutex_lock(&r->lock);
    const int frame = r->status == RC_OK ? rc_frames_from(r->sequence->frames, r->next_frame) : -1;
    if (frame >= 0) {
        *out = (job){r->started++, rc_playback_state(&r->playback, frame)};
        r->next_frame = frame + 1;
    }
    pthread_mutex_unlock(&r->lock);
    return frame >= 0;
}

static void finish_job(run *r)
{
    pthread_mutex_lock(&r->lock);
    rc_progress_report(&r->sequence->progress, ++r->finished, r->sequence->frames->count);
    pthread_cond_broadcast(&r->changed);
    pthread_mutex_unlock(&r->lock);
}

static rc_status wait_for_turn(run *r, int turn)
{
    pthread_mutex_lock(&r->lock);
    while (r->status == RC_OK && r->finished != turn)
        pthread_cond_wait(&r->changed, &r->lock);
    const rc_status status = r->status;
    pthread_mutex_unlock(&r->lock);
    return status;
}

static rc_status write_frame(run *r, worker *w, const job *next, rc_error *err)
{
    const rc_output *output = r->sequence->output;
    const rc_image *image = &w->renderer.image;
    if (output->kind == RC_TO_ANIMATION) {
        rc_bytes png;
        RC_TRY(rc_png_writer_encode(&w->writer, image, &png, err));
        RC_TRY(wait_for_turn(r, next->turn));
        return rc_apng_add(output->animation, png, err);
    }
    if (output->kind == RC_TO_STREAM) {
        RC_TRY(wait_for_turn(r, next->turn));
        if (!rc_ppm_write(image, r->sequence->stream))
            return rc_environment_error(err, "standard output: cannot write: %s", strerror(errno));
        return RC_OK;
    }
    const rc_path_buffer path = rc_output_path(output, next->state.frame);
    return rc_png_writer_save(&w->writer, image, path.text, err);
}

/* Sets the stamp of the next file, and says whether that file is there already. */
static bool is_done(const rc_sequence *sequence, worker *w, const job *next)
{
    if (!sequence->fingerprint)
        return false;
    w->inputs = rc_frame_fingerprint(*sequence->fingerprint, sequence->world->scene, &next->state);
    w->writer.inputs = &w->inputs;
    if (!sequence->resume)
        return false;
    const rc_path_buffer path = rc_output_path(sequence->output, next->state.frame);
    return rc_png_is_current(path.text, w->inputs);
}

static rc_status work(run *r, worker *w, int threads, rc_error *err)
{
    RC_TRY(rc_renderer_init(&w->arena, r->sequence->world, threads, &w->renderer, err));
    if (r->sequence->output->kind != RC_TO_STREAM)
        RC_TRY(rc_png_writer_init(&w->arena, &w->renderer.image, threads, &w->writer, err));
    w->writer.cpu = r->sequence->world->scene->cpu;
    for (job next; take_job(r, &next); finish_job(r)) {
        if (rc_progress_cancelled(&r->sequence->progress))
            return rc_interrupted(err);
        if (is_done(r->sequence, w, &next)) {
            w->kept++;
            continue;
        }
        RC_TRY(rc_renderer_draw(&w->renderer, &next.state, err));
        rc_blank_frames_check(&w->blank, r->sequence->world, &w->renderer.image, next.state.frame);
        const double start = rc_thread_cpu_ms();
        RC_TRY(write_frame(r, w, &next, err));
        w->encode_ms += rc_thread_cpu_ms() - start;
    }
    return RC_OK;
}

static void run_worker(void *context, int index, int thread)
{
    (void)thread;
    run *r = context;
    worker w = {0};
    rc_error err;
    const rc_status status = work(r, &w, (r->sequence->threads + index) / r->workers, &err);

    pthread_mutex_lock(&r->lock);
    r->stats.kept += w.kept;
    rc_blank_frames_merge(&r->stats.blank, &w.blank);
    r->stats.render_ms += w.renderer.cpu_ms;
    r->stats.counters.rooms_visited += w.renderer.counters.rooms_visited;
    r->stats.counters.walls_drawn += w.renderer.counters.walls_drawn;
    r->stats.counters.sprites_drawn += w.renderer.counters.sprites_drawn;
    r->stats.encode_ms += w.encode_ms + w.writer.helpers_ms;
    if (r->status == RC_OK && status != RC_OK) {
        r->status = status;
        *r->err = err;
    }
    pthread_cond_broadcast(&r->changed);
    pthread_mutex_unlock(&r->lock);
    rc_arena_free(&w.arena);
}

rc_status rc_sequence_run(const rc_sequence *sequence, rc_sequence_stats *stats, rc_error *err)
{
    run r = {
        .sequence = sequence,
        .workers = RC_MIN(sequence->threads, sequence->frames->count),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .playback = {.camera = &sequence->world->scene->camera},
        .err = err,
    };
    if (r.workers > 0)
        rc_parallel(r.workers, r.workers, run_worker, &r);
    *stats = r.stats;
    if (r.status != RC_OK && rc_progress_cancelled(&sequence->progress))
        return rc_interrupted(err);
    RC_TRY(r.status);
    return rc_output_finish(sequence->output, err);
}
