#include "core/capture/dump/dump.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/dump/clocks.h"

#include <inttypes.h>
#include <math.h>

/* A testbench may run for a while before it resets the design, or its dump may start after that. So clocks
 * are held back until each reset has been active, or until the buffer is full. */
enum { HELD_CLOCKS = 1 << 16, HELD_WORDS = 1 << 20, BATCH_WORDS = 2048 };
/* For which a pipe is read after the last frame, as a testbench may never end. */
enum { ENDING_SECONDS = 10 };

typedef struct signal_history {
    rc_logic first;
    bool seen, moved;
} signal_history;

typedef struct dump {
    rc_source base;
    const rc_bench *bench;
    const rc_progress *progress;
    rc_dump_clocks *clocks;
    rc_dump_event stop; /* RC_DUMP_GAP or RC_DUMP_END, once one follows the records */

    rc_logic *records, **values;
    size_t capacity, batch, count, passed; /* in clocks */
    int64_t cycle;                         /* of the next sample */
    signal_history *histories;

    uint64_t resets_unseen;
    int holding;         /* the reset that was latest active or unknown, or -1 */
    double held_since;   /* its time */
    int64_t reset_again; /* the first clock at which one is active once more, or -1 */
    int reset_again_index;
    int64_t late_reset;       /* the clock at which one is first active, if that is after the frames; or -1 */
    double gap_time, resumed; /* of the latest $dumpoff; of the first with no reset after it, or -1 */
    double first_time, last_time, shortest, longest; /* of the edges since reset; of their periods */
    int64_t timed_clocks, clocks_unused;
    bool rest_unread;
} dump;

static int reset_signal(const dump *d, size_t reset)
{
    return d->clocks->clock_signal + 1 + (int)reset;
}

static const char *reset_name(const dump *d, int reset)
{
    return d->bench->stimulus.resets.items[reset].signal->valuestring;
}

/* Whether a reset is active or unknown in the record. */
static bool is_in_reset(dump *d, const rc_logic *record)
{
    bool in_reset = false;
    for (size_t i = 0; i < d->bench->stimulus.resets.count; i++) {
        const rc_logic level = rc_dump_clocks_bit(d->clocks, reset_signal(d, i), record);
        const bool active = !level.unknown && level.value == d->bench->stimulus.resets.items[i].active;
        if (!d->clocks->sampler.widths[reset_signal(d, i)] || active)
            d->resets_unseen &= ~(UINT64_C(1) << i);
        if (!d->clocks->sampler.widths[reset_signal(d, i)] || (!active && !level.unknown))
            continue;
        d->holding = (int)i;
        in_reset = true;
    }
    return in_reset;
}

static void time_edge(dump *d)
{
    const double time = d->clocks->edge_time, period = time - d->last_time;
    if (d->timed_clocks++ == 0) {
        d->first_time = time;
        d->shortest = INFINITY;
        d->longest = 0;
    } else {
        d->shortest = RC_MIN(d->shortest, period);
        d->longest = RC_MAX(d->longest, period);
    }
    d->last_time = time;
}

static inline rc_status read_clock(dump *d, rc_dump_event *event, rc_error *err)
{
    RC_TRY(rc_dump_clocks_next(d->clocks, d->records + d->count * d->clocks->clock_words, event, err));
    if (*event == RC_DUMP_CLOCK) {
        d->count++;
        time_edge(d);
    } else if (*event == RC_DUMP_GAP || *event == RC_DUMP_END) {
        d->stop = *event;
        d->gap_time = *event == RC_DUMP_GAP ? d->clocks->changes.time : d->gap_time;
    }
    return RC_OK;
}

/* A reset may also be a pulse between two edges. */
static rc_status skip_reset(dump *d, rc_error *err)
{
    rc_dump_clocks *c = d->clocks;
    d->count = d->passed = 0;
    d->timed_clocks = 0;
    d->stop = RC_DUMP_WAIT;
    c->every_step = true;
    for (bool was_in_reset = false;
         d->count == 0 ? d->stop != RC_DUMP_END
                       : d->stop == RC_DUMP_WAIT && d->resets_unseen && d->count < d->capacity;) {
        rc_dump_event event;
        d->stop = RC_DUMP_WAIT;
        RC_TRY(read_clock(d, &event, err));
        if (event == RC_DUMP_WAIT)
            rc_progress_report(d->progress, 0, 1);
        if (event == RC_DUMP_GAP && d->count == 0 && d->resumed < 0)
            d->resumed = d->gap_time;
        if (event != RC_DUMP_CLOCK && event != RC_DUMP_STEP)
            continue;
        const bool in_reset = is_in_reset(d, c->now);
        d->resumed = in_reset ? -1 : d->resumed;
        if (in_reset && !was_in_reset)
            d->held_since = c->changes.time;
        /* An edge samples what came before its step. */
        if (was_in_reset || in_reset)
            d->timed_clocks = (int64_t)(d->count = 0);
        was_in_reset = in_reset;
        d->holding = in_reset ? d->holding : -1;
    }
    c->every_step = false;
    d->cycle = d->base.first_cycle = c->cycle - (int64_t)d->count;
    d->base.ended = d->count == 0;
    return RC_OK;
}

static void watch_signals(dump *d, const rc_samples *samples, size_t per_clock)
{
    const rc_signals *signals = &d->bench->decoder.signals;
    for (int i = 0; i < signals->count && samples->count; i++) {
        signal_history *history = &d->histories[i];
        if (!signals->items[i].expression || signals->items[i].max_width > 1)
            continue;
        if (!history->seen)
            *history = (signal_history){samples->values[i][0], .seen = true};
        for (size_t k = 0; k < samples->count && !history->moved; k++)
            history->moved = memcmp(&samples->values[i][k], &history->first, sizeof history->first) != 0;
    }
    for (size_t i = 0; i < d->bench->stimulus.resets.count; i++) {
        const rc_logic *levels = samples->values[reset_signal(d, i)];
        const uint32_t active = d->bench->stimulus.resets.items[i].active;
        if (!d->clocks->sampler.widths[reset_signal(d, i)])
            continue;
        for (size_t k = per_clock - 1; k < samples->count && d->reset_again < 0; k += per_clock)
            if (levels[k].value == active && !levels[k].unknown) {
                d->reset_again = d->cycle + (int64_t)(k / per_clock);
                d->reset_again_index = (int)i;
            }
    }
}

static rc_status read_samples(rc_source *source, int frame, int64_t clocks, rc_samples *out, rc_error *err)
{
    (void)frame, (void)clocks;
    dump *d = (dump *)source;
    const rc_dump_clocks *c = d->clocks;
    if (d->passed == d->count) {
        d->passed = d->count = 0;
        for (rc_dump_event event = RC_DUMP_CLOCK;
             event == RC_DUMP_CLOCK && d->count < d->batch && !source->ended;)
            RC_TRY(read_clock(d, &event, err));
    }
    const size_t count = RC_MIN(d->count - d->passed, d->batch);
    const size_t per_clock = c->clock_words / c->sampler.record_words;
    *out = rc_sampler_evaluate(&c->sampler, d->records + d->passed * c->clock_words, count * per_clock,
                               d->values);
    watch_signals(d, out, per_clock);
    d->passed += count;
    d->cycle += (int64_t)count;
    source->ended = d->passed == d->count && d->stop != RC_DUMP_WAIT;
    return RC_OK;
}

static rc_status resume(rc_source *source, rc_error *err)
{
    dump *d = (dump *)source;
    if (d->stop != RC_DUMP_GAP)
        return RC_OK;
    d->resumed = d->resumed < 0 ? d->gap_time : d->resumed;
    return skip_reset(d, err);
}

static const char *level_of(rc_logic bit)
{
    return bit.unknown ? "unknown" : bit.value ? "high" : "low";
}

static void name_still_signals(const dump *d, rc_error *err)
{
    const rc_signals *signals = &d->bench->decoder.signals;
    for (int i = 0; i < signals->count; i++)
        if (d->histories[i].seen && !d->histories[i].moved)
            rc_error_append(err, "; %s (%s) is %s throughout", signals->items[i].name,
                            signals->items[i].expression->valuestring, level_of(d->histories[i].first));
}

static void explain_end(rc_source *source, rc_error *err)
{
    const dump *d = (const dump *)source;
    const rc_dump_clocks *c = d->clocks;
    const rc_text end = rc_dump_time(c, c->changes.time);
    if (c->in_gap)
        rc_error_set(err, "the dump is turned off by $dumpoff at %s, before the frame is whole",
                     rc_dump_time(c, d->gap_time).text);
    else if (c->cycle == 0)
        rc_error_set(err, "the clock (%s) never rises before the dump ends, at %s",
                     d->bench->stimulus.clock->valuestring, end.text);
    else if (d->holding >= 0 && d->count == 0 && d->cycle == source->first_cycle)
        rc_error_set(err,
                     "the reset (%s) is active or unknown from %s until the dump ends, at %s; check its "
                     "\"active\"",
                     reset_name(d, d->holding), rc_dump_time(c, d->held_since).text, end.text);
    else
        rc_error_set(err,
                     "the dump ends at %s, before the frame is whole: it is cut short, or the testbench "
                     "stops too soon for \"frames\"",
                     end.text);
    name_still_signals(d, err);
}

/* The rest is read too, since a dump that is cut short or damaged anywhere must not pass. It also lets the
 * writer of a pipe finish. */
static rc_status finish(rc_source *source, int64_t end, bool wait, rc_error *err)
{
    (void)wait;
    dump *d = (dump *)source;
    rc_dump_clocks *c = d->clocks;
    const double started = rc_wall_seconds(), unknown_time = c->unknown_time;
    for (rc_dump_event event = RC_DUMP_CLOCK; event != RC_DUMP_END && !d->rest_unread;) {
        RC_TRY(rc_dump_clocks_next(c, d->records, &event, err));
        if (event == RC_DUMP_CLOCK && d->resets_unseen && d->late_reset < 0 && is_in_reset(d, c->now))
            d->late_reset = c->cycle - 1;
        d->rest_unread = event == RC_DUMP_WAIT && c->scanner.input->is_pipe &&
                         rc_wall_seconds() - started > ENDING_SECONDS;
    }
    c->unknown_time = unknown_time;
    d->clocks_unused = RC_MAX(c->cycle - end, 0);
    return RC_OK;
}

static void warn(rc_source *source, int64_t end, const rc_warnings *warnings)
{
    const dump *d = (const dump *)source;
    const rc_dump_clocks *c = d->clocks;
    const char *path = d->bench->dump;
    if (d->resumed >= 0 && d->cycle > source->first_cycle)
        rc_warn(warnings,
                "%s: $dumpoff leaves a gap from %s, so frames are counted from clock %" PRId64 ", at %s",
                path, rc_dump_time(c, d->resumed).text, source->first_cycle,
                rc_dump_time(c, d->first_time).text);
    if (d->reset_again >= 0 && d->reset_again < end)
        rc_warn(warnings,
                "%s: the reset (%s) is active again at clock %" PRId64 ", before the last frame is over",
                path, reset_name(d, d->reset_again_index), d->reset_again);
    else if (d->late_reset >= 0)
        rc_warn(warnings,
                "%s: the reset (%s) comes only at clock %" PRId64 ", so the frames are from before it", path,
                reset_name(d, d->holding), d->late_reset);
    if (d->timed_clocks > 0 && c->unknown_time > d->first_time)
        rc_warn(warnings, "%s: the clock (%s) is unknown (X or Z) at %s, so edges may be missing", path,
                d->bench->stimulus.clock->valuestring, rc_dump_time(c, c->unknown_time).text);
    if (d->rest_unread)
        rc_warn(warnings, "%s: has not ended %d s after the last frame, so it is not read past %s", path,
                ENDING_SECONDS, rc_dump_time(c, c->changes.time).text);
}

/* Edges are rounded to the dump's unit, so a steady clock's periods may differ by one. */
static void conclude(const rc_source *source, cJSON *details, rc_text *summary)
{
    const dump *d = (const dump *)source;
    const rc_dump_clocks *c = d->clocks;
    const double unit = c->header.nanoseconds;
    const double period = (d->last_time - d->first_time) / (double)RC_MAX(d->timed_clocks - 1, 1);
    const bool is_steady = d->longest - d->shortest <= RC_MIN(1, d->shortest / 8);
    cJSON *object = cJSON_AddObjectToObject(details, "dump");
    cJSON_AddStringToObject(object, "scope", c->scope.path);
    cJSON_AddNumberToObject(object, "first_cycle", (double)source->first_cycle);
    cJSON_AddNumberToObject(object, "first_time_ns", d->first_time * unit);
    cJSON_AddItemToObject(object, "period_ns",
                          is_steady ? cJSON_CreateNumber(period * unit) : cJSON_CreateNull());
    cJSON_AddNumberToObject(object, "unused_clocks", (double)d->clocks_unused);
    rc_text_append(summary,
                   "%sdump: read from clock %" PRId64 ", at %s; %" PRId64 " clock%s after the last frame",
                   summary->text[0] ? "\n" : "", source->first_cycle, rc_dump_time(c, d->first_time).text,
                   d->clocks_unused, d->clocks_unused == 1 ? "" : "s");
    if (c->header.two_state)
        rc_text_append(summary, "\nnote: Verilator wrote this dump, so it has no unknown (X or Z) values");
}

rc_status rc_dump_open(rc_arena *arena, const rc_bench *bench, double timeout, const rc_progress *progress,
                       rc_source **out, rc_error *err)
{
    dump *d;
    RC_NEW(arena, d, 1, err);
    *out = &d->base;
    const size_t resets = bench->stimulus.resets.count;
    *d = (dump){.bench = bench,
                .progress = progress,
                .resets_unseen = resets ? UINT64_MAX >> (64 - resets) : 0,
                .holding = -1,
                .reset_again = -1,
                .late_reset = -1,
                .resumed = -1};
    RC_TRY(rc_dump_clocks_open(arena, bench, timeout, progress, NULL, &d->clocks, err));
    const rc_dump_clocks *c = d->clocks;
    d->base = (rc_source){.name = bench->dump,
                          .widths = c->sampler.widths,
                          .four_state = !c->header.two_state,
                          .failed_at = -1,
                          .is_recording = true,
                          .read = read_samples,
                          .resume = resume,
                          .explain_end = explain_end,
                          .finish = finish,
                          .warn = warn,
                          .conclude = conclude};
    d->batch = BATCH_WORDS / c->clock_words + 1;
    d->capacity = RC_MAX(RC_MIN(HELD_WORDS / c->clock_words, HELD_CLOCKS), d->batch);
    RC_NEW(arena, d->records, d->capacity * c->clock_words, err);
    RC_NEW(arena, d->histories, bench->decoder.signals.count, err);
    RC_TRY(rc_sampler_allocate(arena, &c->sampler, 2 * d->batch, &d->values, err));
    return skip_reset(d, err);
}
