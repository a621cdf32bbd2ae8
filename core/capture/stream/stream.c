#include "core/capture/stream/stream.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A design has hung if no pixel goes in or out for QUIET_CLOCKS and QUIET_FRAMES, or for QUIET_SECONDS in a
 * simulation that is too slow to get there. */
enum { QUIET_CLOCKS = 100000, QUIET_FRAMES = 8, QUIET_SECONDS = 10, LEAST_DRAIN = 256 };
/* So has one that takes this many beats, and those frames, without giving any. */
enum { SWALLOWED_BEATS = 1 << 22 };

typedef struct handshake {
    int64_t beats, first, latest; /* the last two are clocks */
    rc_logic valid, ready;        /* at the latest clock */
} handshake;

typedef struct stream_decoder {
    rc_decoder base;
    rc_decoder_setup setup;
    const rc_stream *stream;
    rc_signals signals;
    rc_color_decoder colors;
    rc_frame_buffer frame;
    int x, y;
    int64_t frame_beats, beats_left;
    handshake in, out;
    int64_t fed_at_output; /* beats that had gone in when the latest came out */
    bool waiting;          /* a beat was offered at the latest clock, and did not pass */
    rc_logic *offered;     /* its signals */
    bool awaits_first; /* the violation is that frame 0 began without that mark, which has not come since */
    bool valid_was_known;
    int64_t unknown_at_start; /* clocks before `valid` was first known */

    int64_t surplus, surplus_cycle; /* beats after the last frame, and the clock of the first */
    int64_t pixels, busy_clocks;    /* of the frames so far */
    int64_t latency;
    int64_t watched_beats, watched_cycle;
    double moved, ticked; /* when a beat had last passed, and a clock */
} stream_decoder;

static rc_status configure(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                           rc_decoder_config *out, rc_error *err)
{
    RC_TRY(rc_stream_read(arena, bench, object, files, out, err));
    out->kind = &rc_stream_decoder_kind;
    return RC_OK;
}

static rc_status create(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                        rc_decoder **out, rc_error *err)
{
    const rc_stream *stream = config->settings;
    if (setup->full_raster)
        return rc_bad_input(err, "a stream has no blanking, so there is no full raster to show");
    stream_decoder *d;
    RC_NEW(arena, d, 1, err);
    *d = (stream_decoder){.base = {.kind = config->kind, .cycle = setup->first_cycle},
                          .setup = *setup,
                          .stream = stream,
                          .signals = config->signals};
    d->in.first = d->in.latest = d->out.latest = setup->first_cycle;
    d->frame_beats = d->beats_left = rc_ceil_div(stream->size[0], stream->pixels_per_beat) * stream->size[1];
    *out = &d->base;
    RC_NEW(arena, d->offered, config->signals.count, err);
    RC_TRY(rc_color_decoder_init(arena, setup->widths, &stream->colors, setup->unknown, setup->warnings,
                                 &d->colors, err));
    for (int channel = 0; channel < 3; channel++)
        d->base.channel_bits[channel] = d->colors.channel_bits[channel];
    RC_TRY(rc_frame_buffer_create(arena, stream->size[0], stream->size[1], stream->colors.depth, &d->frame,
                                  err));
    return rc_frame_buffer_add_pixel_cycles(arena, &d->frame, err);
}

static bool has(const stream_decoder *d, rc_stream_signal signal)
{
    return d->signals.items[signal].expression != NULL;
}

static const char *source_of(const stream_decoder *d, int signal)
{
    return d->signals.items[signal].expression->valuestring;
}

/* After the last frame of all that was fed, further pixels are counted. Otherwise they are the next frame's.
 */
static bool expects_no_more(const stream_decoder *d)
{
    return d->setup.fed_pictures >= 0 && d->base.frames_passed >= d->setup.fed_pictures;
}

static int64_t drain_clocks_left(const stream_decoder *d)
{
    if (d->surplus >= (expects_no_more(d) ? d->frame_beats : 1))
        return 0;
    const int64_t patience = LEAST_DRAIN + 2 * RC_MIN(d->latency, d->frame_beats) + 2 * d->stream->size[0];
    return RC_MAX(d->out.latest + patience - d->base.cycle, 0);
}

static int64_t safe_clocks(const rc_decoder *decoder)
{
    const stream_decoder *d = (const stream_decoder *)decoder;
    return decoder->draining ? drain_clocks_left(d) : d->beats_left;
}

static bool is_payload(int signal)
{
    return signal < RC_COLOR_SIGNALS || signal == RC_STREAM_FIRST || signal == RC_STREAM_LAST ||
           signal >= RC_STREAM_SIGNALS;
}

static void check_held(stream_decoder *d, const rc_samples *samples, size_t i)
{
    rc_decoder *base = &d->base;
    if (!d->out.valid.value)
        rc_decoder_note_violation(
            base, base->cycle, "valid (%s) falls while pixel (%d, %d) of frame %d waits for ready (%s)",
            source_of(d, RC_STREAM_VALID), d->x, d->y, base->frames_passed, source_of(d, RC_STREAM_READY));
    for (int signal = 0; signal < d->signals.count; signal++) {
        const rc_logic now = samples->values[signal][i], then = d->offered[signal];
        if (is_payload(signal) && (now.value != then.value || now.unknown != then.unknown))
            rc_decoder_note_violation(base, base->cycle,
                                      "%s (%s) changes while pixel (%d, %d) of frame %d waits for ready (%s)",
                                      d->signals.items[signal].name, source_of(d, signal), d->x, d->y,
                                      base->frames_passed, source_of(d, RC_STREAM_READY));
    }
}

static void refuse_mark(stream_decoder *d, rc_stream_signal mark, rc_logic level)
{
    const bool starts_late = mark == RC_STREAM_FIRST && d->awaits_first && level.value;
    if (starts_late)
        rc_text_append(&d->base.violation,
                       "; it is first high after %1$" PRId64 " beats, and \"skip\": %1$" PRId64
                       " drops those",
                       d->out.beats - 1);
    if (mark == RC_STREAM_FIRST)
        d->awaits_first = !d->base.violation.text[0] && d->out.beats == d->stream->skip + 1;
    rc_decoder_note_violation(&d->base, d->base.cycle,
                              "%s (%s) is %s with pixel (%d, %d) of frame %d, in a picture of %dx%d",
                              d->signals.items[mark].name, source_of(d, (int)mark),
                              level.unknown ? "unknown"
                              : level.value ? "high"
                                            : "low",
                              d->x, d->y, d->base.frames_passed, d->stream->size[0], d->stream->size[1]);
}

static inline void check_mark(stream_decoder *d, rc_stream_signal mark, rc_logic level, bool due)
{
    if ((level.unknown || level.value != due) && has(d, mark))
        refuse_mark(d, mark, level);
}

static void end_frame(stream_decoder *d)
{
    d->y = 0;
    d->beats_left = d->frame_beats;
    d->base.frames_passed++;
    d->base.has_frame = true;
    d->pixels += (int64_t)d->stream->size[0] * d->stream->size[1];
    d->busy_clocks = d->out.latest - d->out.first + 1;
}

static void take_beat(stream_decoder *d, const rc_samples *samples, size_t i)
{
    const int width = d->stream->size[0], count = RC_MIN(d->stream->pixels_per_beat, width - d->x);
    const int64_t cycle = d->base.cycle;
    if (d->out.beats++ == d->stream->skip) {
        d->out.first = cycle;
        d->latency = cycle - d->in.first;
    }
    d->out.latest = cycle;
    d->fed_at_output = d->in.beats;
    if (d->out.beats <= d->stream->skip)
        return;
    if (d->base.draining) {
        d->surplus_cycle = d->surplus++ ? d->surplus_cycle : cycle;
        return;
    }
    check_mark(d, RC_STREAM_FIRST, samples->values[RC_STREAM_FIRST][i], d->x == 0 && d->y == 0);
    check_mark(d, RC_STREAM_LAST, samples->values[RC_STREAM_LAST][i], d->x + count == width);
    for (int pixel = 0; pixel < count; pixel++) {
        const rc_samples colors = {samples->count,
                                   samples->values + (pixel ? RC_STREAM_SIGNALS + 3 * (pixel - 1) : 0)};
        rc_frame_buffer_store_at_cycle(
            &d->frame, d->x++, d->y,
            rc_decoder_pixel(&d->base, &d->colors, rc_color_bits_at(&d->colors, &colors, i), cycle), cycle);
    }
    d->beats_left--;
    if (d->x < width)
        return;
    d->x = 0;
    if (++d->y == d->stream->size[1])
        end_frame(d);
}

/* Before it is first known, `valid` may be the end of a pipeline that has no reset. */
static void note_unknown_handshake(stream_decoder *d)
{
    const rc_stream_signal signal = d->out.valid.unknown ? RC_STREAM_VALID : RC_STREAM_READY;
    if (d->valid_was_known)
        rc_decoder_note_violation(&d->base, d->base.cycle, "%s (%s) is unknown (X or Z)",
                                  d->signals.items[signal].name, source_of(d, (int)signal));
    else
        d->unknown_at_start++;
}

static bool is_fed(const stream_decoder *d)
{
    return d->in.valid.value && (d->in.ready.value || !has(d, RC_STREAM_FEED_READY));
}

static void step(stream_decoder *d, const rc_samples *samples, size_t i)
{
    const rc_logic *const *values = samples->values;
    d->in.valid = values[RC_STREAM_FEED_VALID][i];
    d->in.ready = values[RC_STREAM_FEED_READY][i];
    d->out.valid = values[RC_STREAM_VALID][i];
    d->out.ready = values[RC_STREAM_READY][i];
    if (is_fed(d)) {
        d->in.first = d->in.beats++ ? d->in.first : d->base.cycle;
        d->in.latest = d->base.cycle;
    }
    d->valid_was_known |= !d->out.valid.unknown;
    if (d->out.valid.unknown || (d->out.valid.value && d->out.ready.unknown))
        note_unknown_handshake(d);
    if (d->waiting)
        check_held(d, samples, i);
    d->waiting = d->out.valid.value && !d->out.ready.value && has(d, RC_STREAM_READY);
    for (int signal = 0; d->waiting && signal < d->signals.count; signal++)
        d->offered[signal] = values[signal][i];
    if (d->out.valid.value && !d->waiting)
        take_beat(d, samples, i);
}

static bool same_bits(const rc_logic *samples, size_t a, size_t b)
{
    return memcmp(&samples[a], &samples[b], sizeof *samples) == 0;
}

/* Most clocks only bring a line's next pixel. Call it when sample `taken` was one: it does what step() would
 * for those that follow with the same handshakes, no mark and a known colour, and returns their number. */
static size_t take_burst(stream_decoder *d, const rc_samples *samples, size_t taken)
{
    const rc_logic *const *values = samples->values;
    const size_t first = taken + 1,
                 limit = RC_MIN(samples->count, taken + (size_t)(d->stream->size[0] - d->x));
    size_t end = first;
    while (end < limit && same_bits(values[RC_STREAM_VALID], end, taken) &&
           same_bits(values[RC_STREAM_READY], end, taken) &&
           same_bits(values[RC_STREAM_FEED_VALID], end, taken) &&
           same_bits(values[RC_STREAM_FEED_READY], end, taken) &&
           !(values[RC_STREAM_FIRST][end].value | values[RC_STREAM_FIRST][end].unknown |
             values[RC_STREAM_LAST][end].value | values[RC_STREAM_LAST][end].unknown |
             values[0][end].unknown | values[1][end].unknown | values[2][end].unknown))
        end++;
    const int count = (int)(end - first);
    rc_frame_buffer_store_known(&d->frame, d->x, d->y, &d->colors, samples, first, end - first);
    int64_t *cycles = d->frame.pixel_cycles + (int64_t)d->y * d->stream->size[0] + d->x;
    const int64_t cycle = d->base.cycle;
    for (int i = 0; i < count; i++)
        cycles[i] = cycle + 1 + i;
    if (is_fed(d)) {
        d->in.beats += count;
        d->in.latest += count;
    }
    d->fed_at_output = d->in.beats;
    d->out.beats += count;
    d->out.latest = d->base.cycle += count;
    d->beats_left -= count;
    d->x += count;
    return end - first;
}

static rc_status feed(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err)
{
    (void)err;
    stream_decoder *d = (stream_decoder *)decoder;
    const bool is_plain = rc_color_is_plain(&d->colors) && d->stream->pixels_per_beat == 1;
    size_t i = *next;
    for (; i < samples->count && !decoder->has_frame && !(decoder->draining && drain_clocks_left(d) == 0);
         i++, decoder->cycle++) {
        const int x = d->x;
        step(d, samples, i);
        if (is_plain && d->x > x)
            i += take_burst(d, samples, i);
    }
    *next = i;
    decoder->unknown_control = d->out.valid.unknown || d->out.ready.unknown || d->in.ready.unknown;
    decoder->progress = 1 - (double)d->beats_left / (double)d->frame_beats;
    return RC_OK;
}

static rc_captured frame(const rc_decoder *decoder)
{
    return rc_frame_buffer_finish(&((const stream_decoder *)decoder)->frame, 1);
}

static const char *level_of(rc_logic bit)
{
    return bit.unknown ? "unknown" : bit.value ? "high" : "low";
}

static rc_status refuse_hang(const stream_decoder *d, bool clock_runs, rc_error *err)
{
    const rc_stream_signal still = d->waiting ? RC_STREAM_READY : RC_STREAM_VALID;
    const int width = d->stream->size[0];
    rc_error_set(err,
                 "the frame has only %" PRId64 " of its %" PRId64 " pixels: ", (int64_t)d->y * width + d->x,
                 (int64_t)d->stream->size[1] * width);
    if (!clock_runs)
        rc_error_append(err, "the simulation is stuck in one clock; ");
    rc_error_append(err, "%s (%s) has been %s since clock %" PRId64, d->signals.items[still].name,
                    source_of(d, (int)still), level_of(d->waiting ? d->out.ready : d->out.valid),
                    d->out.latest + (d->out.beats > 0));
    if (has(d, RC_STREAM_FEED_VALID))
        rc_error_append(err, "; %" PRId64 " beats have gone in, and %" PRId64 " have come out", d->in.beats,
                        d->out.beats);
    if (d->in.valid.value && !d->in.ready.value && has(d, RC_STREAM_FEED_READY))
        rc_error_append(err, "; the feed waits for ready (%s), which is %s",
                        source_of(d, RC_STREAM_FEED_READY), level_of(d->in.ready));
    else if (d->setup.fed_pictures >= 0 && !d->in.valid.value)
        rc_error_append(err, "; the feed has ended, so check \"size\" and \"frames\", or give it \"repeat\" "
                             "if the design needs more to flush");
    rc_error_append(err, "; a timeout allows more time");
    return RC_ENVIRONMENT_ERROR;
}

static rc_status check_alive(rc_decoder *decoder, double seconds, rc_error *err)
{
    stream_decoder *d = (stream_decoder *)decoder;
    const int64_t quiet =
        decoder->cycle - RC_MAX(RC_MAX(d->in.latest, d->out.latest), d->stream->quiet_until);
    d->moved = d->in.beats + d->out.beats != d->watched_beats || quiet <= 0 ? seconds : d->moved;
    d->ticked = decoder->cycle != d->watched_cycle ? seconds : d->ticked;
    d->watched_beats = d->in.beats + d->out.beats;
    d->watched_cycle = decoder->cycle;
    const bool clock_runs = seconds - d->ticked < QUIET_SECONDS;
    const bool is_quiet = quiet > QUIET_CLOCKS + QUIET_FRAMES * d->frame_beats ||
                          (seconds - d->moved > QUIET_SECONDS && quiet > 8 * d->stream->size[0]);
    const bool swallows = d->in.beats - d->fed_at_output > SWALLOWED_BEATS + QUIET_FRAMES * d->frame_beats;
    return decoder->has_frame || (clock_runs && !is_quiet && !swallows) ? RC_OK
                                                                        : refuse_hang(d, clock_runs, err);
}

static rc_status conclude(rc_arena *arena, rc_decoder *decoder, rc_decoder_report *out, rc_error *err)
{
    const stream_decoder *d = (const stream_decoder *)decoder;
    const double rate = round(1000 * (double)d->pixels / (double)RC_MAX(d->busy_clocks, 1)) / 1000;
    cJSON *stream = cJSON_AddObjectToObject(out->details, "stream");
    cJSON_AddNumberToObject(stream, "latency", (double)d->latency);
    cJSON_AddNumberToObject(stream, "pixels_per_clock", rate);
    rc_text_append(&out->summary, "stream: latency %" PRId64 " clock%s from %s; %g pixel%s a clock",
                   d->latency, d->latency == 1 ? "" : "s",
                   has(d, RC_STREAM_FEED_VALID) ? "the first pixel fed" : "the end of reset", rate,
                   rate == 1 ? "" : "s");
    cJSON_AddNumberToObject(stream, "skipped", d->stream->skip);
    if (d->stream->skip)
        rc_text_append(&out->summary, "; %d beat%s skipped", d->stream->skip,
                       d->stream->skip == 1 ? "" : "s");
    if (d->unknown_at_start)
        rc_warn(d->setup.warnings,
                "valid (%s) is unknown (X or Z) for the first %" PRId64
                " clocks after reset, which are read as idle",
                source_of(d, RC_STREAM_VALID), d->unknown_at_start);
    if (!expects_no_more(d) || d->surplus == 0 || d->surplus >= d->frame_beats)
        return RC_OK;
    const char *text;
    RC_TRY(rc_arena_printf(arena, &text, err,
                           "too many pixels: valid (%s) is high for %" PRId64
                           " beat%s after the last frame, from clock %" PRId64,
                           source_of(d, RC_STREAM_VALID), d->surplus, d->surplus == 1 ? "" : "s",
                           d->surplus_cycle));
    RC_PUSH(arena, out->mismatches, text, err);
    return RC_OK;
}

const rc_decoder_kind rc_stream_decoder_kind = {
    .configure = configure,
    .create = create,
    .safe_clocks = safe_clocks,
    .feed = feed,
    .frame = frame,
    .check_alive = check_alive,
    .conclude = conclude,
};
