#include "core/capture/capture.h"

#include "core/base/parallel.h"

#include <inttypes.h>

/* For which a design may give no sample after its last frame. */
enum { DRAIN_SECONDS = 15 };

struct rc_capture {
    rc_arena *arena;
    rc_capture_options options;
    rc_source *source;
    rc_decoder *decoder;
    rc_samples samples;
    size_t next;    /* the first of them that the decoder has not taken */
    double seconds; /* spent on earlier frames */
    bool stalled;
};

rc_status rc_capture_start(rc_arena *arena, const rc_bench *bench, rc_source *source,
                           const rc_capture_options *options, rc_capture **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    **out = (rc_capture){.arena = arena, .options = *options, .source = source};
    const rc_decoder_setup setup = {source->widths,     source->first_cycle,
                                    bench->unknown,     rc_stimulus_picture_count(&bench->stimulus),
                                    bench->full_raster, bench->frame_seconds,
                                    options->warnings};
    return bench->decoder.kind->create(arena, &bench->decoder, &setup, &(*out)->decoder, err);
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
    const rc_status status = c->decoder->kind->check_alive(c->decoder, c->seconds + seconds, err);
    c->stalled = status != RC_OK;
    return status;
}

static rc_status run_frame(rc_capture *c, rc_error *err)
{
    const double started = rc_wall_seconds();
    for (c->decoder->has_frame = false; !c->decoder->has_frame;) {
        if (has_run_dry(c)) {
            c->source->explain_end(c->source, err);
            return RC_ENVIRONMENT_ERROR;
        }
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
    if (decoder->kind->safe_clocks(decoder) > 0)
        rc_warn(c->options.warnings,
                "the design %s after its last frame, near clock %" PRId64
                ", so the rest of that frame's time was not checked",
                hangs ? "hangs" : "ends", decoder->cycle);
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
    return c->decoder->kind->conclude(c->arena, c->decoder, out, err);
}

bool rc_capture_control_may_be_unknown(const rc_capture *c)
{
    return c->source->four_state && c->source->failed_at < 0 && (c->stalled || c->decoder->unknown_control);
}

const rc_decoder *rc_capture_decoder(const rc_capture *c)
{
    return c->decoder;
}
