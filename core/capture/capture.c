#include "core/capture/capture.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"

#include <inttypes.h>

/* For which a design may give no sample after its last frame. */
enum { DRAIN_SECONDS = 15 };
/* A busy machine must not look like a hung design, so the watchdog counts the simulator's CPU time. One that
 * only waits is still caught, this many times later. */
enum { WALL_TIME_FACTOR = 10 };
/* Each takes a new decoder. */
enum { MAX_GAPS = 16 };

struct rc_capture {
    rc_arena *arena;
    rc_capture_options options;
    const rc_bench *bench;
    rc_source *source;
    rc_decoder *decoder;
    rc_samples samples;
    size_t next;    /* the first of them that the decoder has not taken */
    double seconds; /* spent on earlier frames */
    bool stalled;
    int gaps;
};

static rc_status start_decoder(rc_capture *c, rc_error *err)
{
    const rc_bench *bench = c->bench;
    const int fed_pictures = c->source->is_recording ? -1 : rc_stimulus_picture_count(&bench->stimulus);
    const rc_decoder_setup setup = {c->source->widths,  c->source->first_cycle, bench->unknown,
                                    fed_pictures,       bench->full_raster,     bench->frame_seconds,
                                    c->options.warnings};
    return bench->decoder.kind->create(c->arena, &bench->decoder, &setup, &c->decoder, err);
}

rc_status rc_capture_start(rc_arena *arena, const rc_bench *bench, rc_source *source,
                           const rc_capture_options *options, rc_capture **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    **out = (rc_capture){.arena = arena, .options = *options, .bench = bench, .source = source};
    return start_decoder(*out, err);
}

static bool has_run_dry(const rc_capture *c)
{
    return c->source->ended && c->next == c->samples.count;
}

static rc_status advance(rc_capture *c, rc_error *err)
{
    rc_decoder *decoder = c->decoder;
    if (rc_progress_cancelled(c->options.progress))
        return rc_interrupted(err);
    if (c->next == c->samples.count) {
        c->next = c->samples.count = 0;
        RC_TRY(c->source->read(c->source, decoder->frames_passed, decoder->kind->safe_clocks(decoder),
                               &c->samples, err));
    }
    return decoder->kind->feed(decoder, &c->samples, &c->next, err);
}

/* `seconds` is what the frame has taken so far. */
static rc_status check_time(rc_capture *c, double seconds, rc_error *err)
{
    const double timeout = c->options.timeout;
    if (timeout > 0)
        return seconds > timeout
                   ? rc_environment_error(err, "timed out: the frame took more than the timeout of %g s",
                                          timeout)
                   : RC_OK;
    if (c->source->is_recording)
        return RC_OK;
    const double wall = c->seconds + seconds;
    const double cpu = c->source->cpu_seconds ? c->source->cpu_seconds(c->source) : wall;
    const double worked = RC_CLAMP(cpu, wall / WALL_TIME_FACTOR, wall);
    const rc_status status = c->decoder->kind->check_alive(c->decoder, worked, err);
    c->stalled = status != RC_OK;
    return status;
}

/* A gap before the first pixel loses nothing. After that, the frames on its two sides could not be trusted to
 * belong together. */
static rc_status go_on_or_give_up(rc_capture *c, rc_error *err)
{
    const rc_decoder *decoder = c->decoder;
    if (c->source->resume && decoder->frames_passed == 0 && decoder->progress == 0 &&
        !decoder->violation.text[0] && c->gaps++ < MAX_GAPS)
        RC_TRY(c->source->resume(c->source, err));
    if (!c->source->ended)
        return start_decoder(c, err);
    c->source->explain_end(c->source, err);
    if (c->source->is_recording && decoder->progress > 0 && decoder->progress < 1)
        rc_error_append(err, "; it has %d%% of the frame", (int)(100 * decoder->progress));
    return RC_ENVIRONMENT_ERROR;
}

static rc_status run_frame(rc_capture *c, rc_error *err)
{
    const double started = rc_wall_seconds();
    for (c->decoder->has_frame = false; !c->decoder->has_frame;) {
        if (has_run_dry(c))
            RC_TRY(go_on_or_give_up(c, err));
        RC_TRY(advance(c, err));
        RC_TRY(check_time(c, rc_wall_seconds() - started, err));
        rc_progress_report(c->options.progress, c->decoder->has_frame ? 1 : c->decoder->progress, 1);
    }
    c->seconds += rc_wall_seconds() - started;
    return RC_OK;
}

/* What the design warned of before a failure may explain it. */
static rc_status fail(const rc_capture *c, rc_status status, rc_error *err)
{
    if (rc_progress_cancelled(c->options.progress))
        return rc_interrupted(err);
    const int64_t cycle = c->source->failed_at >= 0 ? c->source->failed_at : c->decoder->cycle;
    c->source->warn(c->source, cycle + 1, c->options.warnings);
    rc_error_prepend(err, "%s, clock %" PRId64 ": ", c->source->name, cycle);
    return c->decoder->violation.text[0] && c->source->failed_at < 0 ? RC_MISMATCH : status;
}

rc_status rc_capture_next(rc_capture *c, rc_captured *out, rc_error *err)
{
    const rc_status status = run_frame(c, err);
    if (status != RC_OK)
        return fail(c, status, err);
    *out = c->decoder->kind->frame(c->decoder);
    return RC_OK;
}

/* The design is free to end here, but not to complain. */
static rc_status drain(rc_capture *c, rc_error *err)
{
    rc_decoder *decoder = c->decoder;
    decoder->has_frame = false;
    decoder->draining = true;
    bool hangs = false;
    for (double moved = rc_wall_seconds();
         !hangs && !has_run_dry(c) && decoder->kind->safe_clocks(decoder) > 0;) {
        const int64_t before = decoder->cycle;
        RC_TRY(advance(c, err));
        moved = decoder->cycle > before ? rc_wall_seconds() : moved;
        hangs = rc_wall_seconds() - moved > (c->options.timeout > 0 ? c->options.timeout : DRAIN_SECONDS);
    }
    RC_TRY(c->source->finish(c->source, hangs ? INT64_MAX : decoder->cycle, !hangs, err));
    /* Someone's own testbench may well stop with its last frame. */
    if (decoder->kind->safe_clocks(decoder) > 0 && (hangs || !c->source->is_recording || decoder->in_period))
        rc_warn(c->options.warnings,
                "the %s after its last frame, near clock %" PRId64
                ", so the rest of that frame's time was not checked",
                c->source->is_recording ? "dump ends"
                : hangs                 ? "design hangs"
                                        : "design ends",
                decoder->cycle);
    return RC_OK;
}

rc_status rc_capture_finish(rc_capture *c, rc_decoder_report *out, rc_error *err)
{
    const rc_status status = drain(c, err);
    if (status != RC_OK || rc_progress_cancelled(c->options.progress))
        return fail(c, status, err);
    c->source->warn(c->source, c->decoder->cycle, c->options.warnings);
    if (c->decoder->violation.text[0])
        RC_PUSH(c->arena, out->mismatches, c->decoder->violation.text, err);
    RC_TRY(c->decoder->kind->conclude(c->arena, c->decoder, out, err));
    if (c->source->conclude)
        c->source->conclude(c->source, out->details, &out->summary);
    return RC_OK;
}

bool rc_capture_control_may_be_unknown(const rc_capture *c)
{
    return c->source->four_state && c->source->failed_at < 0 && (c->stalled || c->decoder->unknown_control);
}

const rc_decoder *rc_capture_decoder(const rc_capture *c)
{
    return c->decoder;
}
