/* The driver runs only as many clocks as it is told, and is never told more than the frame must still take.
 * So inputs change, and the run ends, just after a last pixel, though all framing is done here. */
#include "core/capture/capture.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/video/watchdog.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUFFER_SAMPLES = 8192, MAX_ORDER = 1 << 20, LINE_SIZE = 1024, ENDING_SECONDS = 15 };

struct rc_capture {
    const rc_build *build;
    const rc_bench *bench;
    const rc_progress *progress;
    rc_process *process;
    rc_decoder decoder;
    const rc_tap *tap; /* takes the samples in place of the decoder */
    rc_stall_watch stall;
    double timeout, frame_started, spent; /* `spent` counts only the seconds of earlier frames */

    int frame;
    const cJSON *change; /* the next */
    uint64_t *inputs;
    char *order;
    int64_t in_reset, awaited; /* samples to drop, and samples ordered that have not come */
    bool past_frames, refused; /* `refused`: the decoder, past the last frame */
    bool stalled, ending, marked, data_ended, log_ended;

    rc_sample samples[BUFFER_SAMPLES];
    size_t held; /* bytes of a sample that has come in part */
    char line[LINE_SIZE], last_line[LINE_SIZE], last_error[LINE_SIZE];
    size_t line_length;
};

/* A simulator that has ended takes no orders, and reading then finds out why. */
static void order(rc_capture *c, int64_t clocks)
{
    const int prefix = sprintf(c->order, "%" PRIx64 " ", clocks);
    rc_harness_format_inputs(&c->build->harness, c->inputs, c->order + prefix);
    size_t size = strlen(c->order);
    c->order[size++] = '\n';
    c->awaited += clocks;
    for (ssize_t done = 0, sent = 0; (size_t)done < size && sent >= 0; done += sent)
        sent = write(c->process->input, c->order + done, size - (size_t)done);
}

static rc_status apply_changes(rc_capture *c, int frame, rc_error *err)
{
    for (; c->change && rc_json_int(c->change, "frame") <= frame; c->change = c->change->next)
        RC_TRY(rc_harness_set_inputs(&c->build->harness, c->bench, rc_json_get(c->change, "inputs"),
                                     c->inputs, err));
    return RC_OK;
}

rc_status rc_capture_start(rc_arena *arena, const rc_build *build, const rc_bench *bench, double timeout,
                           const rc_progress *progress, rc_capture **out, rc_error *err)
{
    const rc_harness *harness = &build->harness;
    rc_capture *c;
    RC_NEW(arena, c, 1, err);
    RC_NEW(arena, c->inputs, harness->input_bits / 64, err);
    RC_NEW(arena, c->order, harness->input_bits / 4 + 32, err);
    c->build = build;
    c->bench = bench;
    c->progress = progress;
    c->timeout = timeout;
    c->stall.grace = bench->frame_seconds;
    c->change = bench->changes->child;
    c->in_reset = bench->reset.cycles;
    RC_TRY(rc_decoder_init(arena, bench, harness->widths, c->in_reset, &c->decoder, err));
    RC_TRY(rc_harness_set_inputs(harness, bench, bench->inputs, c->inputs, err));
    RC_TRY(apply_changes(c, c->frame, err));
    RC_TRY(rc_process_start(arena, &(rc_launch){build->argv, bench->directory, build->scratch, build->advice},
                            &c->process, err));
    /* An asynchronous reset needs an edge. */
    rc_harness_set_reset(harness, false, c->inputs);
    order(c, 0);
    rc_harness_set_reset(harness, true, c->inputs);
    order(c, c->in_reset);
    rc_harness_set_reset(harness, false, c->inputs);
    *out = c;
    return RC_OK;
}

/* Both simulators go on, and exit with 0, after they fail to load a memory. */
static rc_status check_line(rc_capture *c, rc_error *err)
{
    const bool error = strstr(c->line, "ERROR") || strstr(c->line, "FATAL") || strstr(c->line, "%Error");
    if (strstr(c->line, "$readmem") && (error || strstr(c->line, "not found"))) {
        rc_error_set(err, "a memory file is missing or malformed (paths start in %s):", c->bench->directory);
        rc_build_quote(c->build, c->line, err);
        return RC_ENVIRONMENT_ERROR;
    }
    /* Verilator follows the message of a $fatal with a line that says less. */
    const bool repeats = c->last_error[0] && strstr(c->line, "Verilog $stop");
    if (c->line[0] && !repeats)
        memcpy(error ? c->last_error : c->last_line, c->line, LINE_SIZE);
    return RC_OK;
}

static rc_status read_log(rc_capture *c, rc_error *err)
{
    char text[1 << 16];
    const ssize_t got = read(c->process->log, text, sizeof text);
    c->log_ended = got == 0;
    for (ssize_t i = 0; i < got; i++) {
        if (text[i] == '\n') {
            c->line[c->line_length] = 0;
            c->line_length = 0;
            RC_TRY(check_line(c, err));
        } else if (c->line_length + 1 < LINE_SIZE) {
            c->line[c->line_length++] = text[i];
        }
    }
    return RC_OK;
}

static rc_status read_samples(rc_capture *c, rc_error *err)
{
    const ssize_t got = read(c->process->data, (char *)c->samples + c->held, sizeof c->samples - c->held);
    c->data_ended = got == 0;
    const size_t size = c->held + (size_t)RC_MAX(got, 0), count = size / sizeof(rc_sample);
    const size_t dropped = (size_t)RC_MIN(c->in_reset, (int64_t)count);
    if ((int64_t)count > c->awaited)
        return rc_environment_error(err, "the simulator sent more pixels than it was asked for");
    if (!c->ending)
        rc_wiring_apply(&c->build->wiring, c->samples, count);
    if (c->ending && count > 0)
        c->marked = c->samples[0].value == RC_END_MARKER;
    else if (c->tap)
        c->tap->take(c->tap->context, c->samples + dropped, count - dropped);
    else if (c->past_frames)
        c->refused = c->refused || rc_decoder_feed(&c->decoder, c->samples, count, err) != RC_OK;
    else
        RC_TRY(rc_decoder_feed(&c->decoder, c->samples + dropped, count - dropped, err));
    c->in_reset -= (int64_t)dropped;
    c->awaited -= (int64_t)count;
    c->held = size % sizeof(rc_sample);
    memmove(c->samples, c->samples + count, c->held);
    return RC_OK;
}

/* Waits a moment for the simulator, and takes what it has written. The log goes first: it explains the rest.
 */
static rc_status receive(rc_capture *c, rc_error *err)
{
    struct pollfd pipes[] = {{c->log_ended ? -1 : c->process->log, POLLIN, 0},
                             {c->data_ended ? -1 : c->process->data, POLLIN, 0}};
    if (poll(pipes, 2, RC_POLL_MS) < 0 && errno != EINTR)
        return rc_environment_error(err, "cannot wait for the simulator: %s", strerror(errno));
    if (pipes[0].revents)
        RC_TRY(read_log(c, err));
    return pipes[1].revents ? read_samples(c, err) : RC_OK;
}

static rc_status ended_early(rc_capture *c, rc_error *err)
{
    rc_process_stop(c->process);
    const int status = c->process->status;
    rc_error_set(err, "the simulation ended early");
    if (WIFSIGNALED(status))
        rc_error_append(err, " (%s)", strsignal(WTERMSIG(status)));
    else if (status != 0)
        rc_error_append(err, ", with status %d", WEXITSTATUS(status));
    else
        rc_error_append(err, "; does the design call $finish or $stop?");
    rc_build_quote(c->build, c->last_error[0] ? c->last_error : c->last_line, err);
    return RC_ENVIRONMENT_ERROR;
}

/* A line, or less if that could end the next frame. */
static int64_t blanking_clocks(const rc_decoder *decoder)
{
    return RC_MAX(RC_MIN(rc_meter_line(&decoder->meter), rc_decoder_safe_clocks(decoder) - 1), 1);
}

static bool has_frame(const rc_capture *c)
{
    return c->decoder.finished &&
           (!c->decoder.video.full_raster || (!c->decoder.raster.due && c->awaited == 0));
}

static rc_status run_frame(rc_capture *c, rc_error *err)
{
    rc_decoder *decoder = &c->decoder;
    for (decoder->finished = false; !has_frame(c) && !rc_progress_cancelled(c->progress);) {
        if (decoder->finished)
            RC_TRY(apply_changes(c, c->frame + 1, err));
        if (c->awaited == 0)
            order(c, RC_MIN(decoder->finished ? blanking_clocks(decoder) : rc_decoder_safe_clocks(decoder),
                            MAX_ORDER));
        RC_TRY(receive(c, err));
        if (c->data_ended && c->log_ended)
            return ended_early(c, err);
        const double seconds = rc_wall_seconds() - c->frame_started;
        if (c->timeout > 0 && seconds > c->timeout)
            return rc_environment_error(err, "timed out: the frame took more than the %g s of --timeout",
                                        c->timeout);
        c->stalled = c->timeout == 0 && rc_stall_check(&c->stall, decoder, c->spent + seconds, err) != RC_OK;
        if (c->stalled)
            return RC_ENVIRONMENT_ERROR;
        const double whole = (double)decoder->video.size[0] * decoder->video.size[1];
        rc_progress_report(c->progress,
                           decoder->finished ? 1
                           : whole > 0       ? (double)decoder->pixels / whole
                                             : 0,
                           1);
    }
    return RC_OK;
}

static rc_status locate(const rc_capture *c, rc_status status, rc_error *err)
{
    if (rc_progress_cancelled(c->progress))
        return rc_interrupted(err);
    if (status != RC_OK)
        rc_error_prepend(err, "%s, clock %" PRId64 ": ", rc_simulator_names[c->build->simulator],
                         c->decoder.cycle);
    return status;
}

rc_status rc_capture_next(rc_capture *c, rc_captured *out, rc_error *err)
{
    const rc_decoder *decoder = &c->decoder;
    c->frame_started = rc_wall_seconds();
    RC_TRY(apply_changes(c, c->frame, err));
    RC_TRY(locate(c, run_frame(c, err), err));
    c->spent += rc_wall_seconds() - c->frame_started;
    c->frame++;
    *out = rc_decoder_frame(decoder);
    return RC_OK;
}

rc_status rc_capture_tap(rc_capture *c, int64_t clocks, const rc_tap *tap, rc_error *err)
{
    c->tap = tap;
    for (order(c, clocks); c->awaited > 0 && rc_wall_seconds() < tap->deadline;) {
        if (rc_progress_cancelled(c->progress))
            return rc_interrupted(err);
        RC_TRY(c->data_ended && c->log_ended ? ended_early(c, err) : receive(c, err));
    }
    return RC_OK;
}

bool rc_capture_sync_may_be_unknown(const rc_capture *c)
{
    const rc_decoder *d = &c->decoder;
    if (c->stalled && c->build->simulator == RC_ICARUS)
        return true;
    return d->cycle > d->first_cycle && d->previous.unknown & ~RC_COLOR_BITS & ~RC_PIN_BIT(RC_PIN_ERROR);
}

static rc_status await_marker(rc_capture *c, rc_error *err)
{
    close(c->process->input);
    c->process->input = -1;
    c->ending = true;
    c->awaited++;
    const double started = rc_wall_seconds();
    while (!(c->data_ended && c->log_ended) && rc_wall_seconds() - started < ENDING_SECONDS &&
           !rc_progress_cancelled(c->progress))
        RC_TRY(receive(c, err));
    return c->marked && c->awaited == 0 && c->held == 0 ? RC_OK : ended_early(c, err);
}

/* One frame does not show its front porch. The design is free to end, hang or misbehave in it. */
static rc_status run_to_vsync(rc_capture *c, rc_error *err)
{
    const rc_decoder *d = &c->decoder;
    const int64_t last = 2 * d->cycle;
    c->past_frames = true;
    const bool wanted = d->video.pins[RC_PIN_VSYNC] || rc_json_get(c->bench->file.root, "timing");
    while (wanted && rc_meter_read(&d->meter, &d->video).down.total < 0 && d->cycle < last && !c->refused) {
        order(c, RC_MIN(blanking_clocks(d), MAX_ORDER));
        for (const double started = rc_wall_seconds(); c->awaited > 0;) {
            if ((c->data_ended && c->log_ended) || rc_wall_seconds() - started > ENDING_SECONDS ||
                rc_progress_cancelled(c->progress))
                return RC_OK;
            RC_TRY(receive(c, err));
        }
    }
    return await_marker(c, err);
}

rc_status rc_capture_finish(rc_capture *c, rc_measured *measured, rc_error *err)
{
    RC_TRY(locate(c, run_to_vsync(c, err), err));
    const rc_video_timing *mode = c->decoder.mode, *timing = &measured->timing;
    *measured = rc_meter_conclude(c->decoder.meter, &c->decoder.video, c->decoder.cycle);
    if (!mode || measured->mode >= 0 || timing->down.total < 0 || timing->down.total == mode->down.total)
        return RC_OK;
    return rc_environment_error(err,
                                "the timing is no standard mode, with %" PRId64 " lines for %" PRId64
                                "; give "
                                "video.size and video.back_porch",
                                timing->down.total, mode->down.total);
}

rc_status rc_capture_run_one_frame(rc_arena *arena, const rc_bench *bench, const rc_progress *progress,
                                   rc_error *err)
{
    rc_build *build;
    rc_capture *capture;
    RC_NEW(arena, build, 1, err);
    RC_TRY(rc_build_create(arena, bench, RC_ICARUS, progress, build, err));
    RC_TRY(rc_capture_start(arena, build, bench, 0, progress, &capture, err));
    RC_TRY(rc_capture_next(capture, &(rc_captured){0}, err));
    return rc_capture_finish(capture, &(rc_measured){0}, err);
}
