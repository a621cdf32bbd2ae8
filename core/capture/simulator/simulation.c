/* The driver runs only as many clocks as it is asked for. So the inputs can change just after a frame's last
 * pixel, though only the decoder knows where that is. */
#include "core/capture/simulator/simulation.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/simulator/log.h"
#include "core/capture/stimulus/schedule.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUFFER_WORDS = 2048, MAX_REQUEST = 1 << 20, MAX_LOG_READS = 4, ENDING_SECONDS = 15 };

/* A decoder that can never be sure of more than a few clocks would make the run crawl. */
enum { SMALL_REQUEST = 16, MAX_SMALL_REQUESTS = 64, RUN_AHEAD = 1024 };
enum { CLOCKS_WORTH_A_PAUSE = 64 };
enum { FEED_BUFFER_WORDS = 1 << 14, LARGE_PIPE = 1 << 20 };

/* The words that are made and not yet sent. */
typedef struct feed_pipe {
    rc_sequencer *sequencer;
    uint32_t *words;
    size_t word_size, capacity; /* in 32 bits, and in words */
    size_t sent, size;          /* in bytes */
} feed_pipe;

typedef struct simulation {
    rc_source base;
    const rc_build *build;
    const rc_bench *bench;
    const rc_progress *progress;
    rc_process *process;
    rc_simulator_log log;
    bool data_ended, log_ended;

    rc_schedule schedule;
    feed_pipe feeds[RC_MAX_FEED_PIPES];
    char *request;
    int small_requests;          /* in a row */
    size_t clock_words;          /* of the records of one clock */
    int64_t requested, received; /* clocks, from the first of reset */

    rc_logic *records;
    size_t capacity;     /* in records */
    size_t size, passed; /* in bytes: what they hold, and the whole records of that */
    rc_logic **values;
} simulation;

/* A simulator that has ended takes no requests, and reading then finds out why. */
static void request(simulation *s, int64_t clocks)
{
    size_t size = (size_t)sprintf(s->request, "%" PRIx64 " ", clocks);
    for (int word = s->build->harness.inputs.held_bits / 64 - 1; word >= 0; word--)
        size += (size_t)sprintf(s->request + size, "%016" PRIx64, s->schedule.held[word]);
    s->request[size++] = '\n';
    s->requested += clocks;
    for (ssize_t done = 0, sent = 0; (size_t)done < size && sent >= 0; done += sent)
        sent = write(s->process->input, s->request + done, size - (size_t)done);
}

static rc_status request_more(simulation *s, int frame, int64_t clocks, rc_error *err)
{
    RC_TRY(rc_schedule_advance(&s->schedule, frame, s->requested, err));
    s->small_requests = clocks < SMALL_REQUEST ? s->small_requests + 1 : 0;
    if (s->small_requests > MAX_SMALL_REQUESTS && !s->schedule.by_frame)
        clocks = RUN_AHEAD;
    if (s->requested < s->base.first_cycle)
        clocks = s->base.first_cycle - s->requested;
    request(s, RC_MIN(RC_MIN(clocks, MAX_REQUEST), rc_schedule_next_cycle(&s->schedule) - s->requested));
    return RC_OK;
}

/* Icarus's $fread takes the most significant byte first. */
static void reverse_bytes(uint32_t *words, size_t count, size_t word_size)
{
    for (uint32_t *word = words; word < words + count * word_size; word += word_size)
        for (size_t low = 0; 2 * low < word_size; low++) {
            const uint32_t high = word[word_size - 1 - low];
            word[word_size - 1 - low] = __builtin_bswap32(word[low]);
            word[low] = __builtin_bswap32(high);
        }
}

static rc_status send_words(simulation *s, int index, rc_error *err)
{
    feed_pipe *feed = &s->feeds[index];
    if (feed->sent == feed->size) {
        RC_TRY(rc_sequencer_next(feed->sequencer, feed->words, feed->capacity, err));
        if (s->build->simulator == RC_ICARUS)
            reverse_bytes(feed->words, feed->capacity, feed->word_size);
        feed->sent = 0;
    }
    const ssize_t sent =
        write(s->process->feeds[index], (char *)feed->words + feed->sent, feed->size - feed->sent);
    feed->sent += (size_t)RC_MAX(sent, 0);
    return RC_OK;
}

/* A pipe holds no more than a few reads take, so this gets all that was printed before it was called. */
static void read_log(simulation *s)
{
    char text[1 << 16];
    for (int i = 0;
         i < MAX_LOG_READS && !s->log_ended && poll(&(struct pollfd){s->process->log, POLLIN, 0}, 1, 0) > 0;
         i++) {
        const ssize_t got = read(s->process->log, text, sizeof text);
        s->log_ended = got == 0;
        rc_log_add(&s->log, s->log_ended ? "\n" : text, s->log_ended ? 1 : (size_t)RC_MAX(got, 0));
    }
}

/* Waits a moment for the simulator, and gives the number of new records. The log is read after them, so that
 * it has every message of their clocks. */
static rc_status receive(simulation *s, size_t *count, rc_error *err)
{
    const size_t record_size = s->clock_words * sizeof(rc_logic);
    s->size -= s->passed;
    memmove(s->records, (char *)s->records + s->passed, s->size);
    const int feed_count = s->build->harness.inputs.feed_count;
    struct pollfd pipes[2 + RC_MAX_FEED_PIPES] = {{s->data_ended ? -1 : s->process->data, POLLIN, 0},
                                                  {s->log_ended ? -1 : s->process->log, POLLIN, 0}};
    for (int i = 0; i < feed_count; i++)
        pipes[2 + i] = (struct pollfd){s->data_ended ? -1 : s->process->feeds[i], POLLOUT, 0};
    /* GHDL writes each clock by itself, and waking for each would take a third of the time. */
    if (s->build->simulator == RC_GHDL && s->requested - s->received > CLOCKS_WORTH_A_PAUSE &&
        s->passed < PIPE_BUF)
        poll(NULL, 0, 1);
    if (poll(pipes, 2 + (nfds_t)feed_count, RC_POLL_MS) < 0 && errno != EINTR)
        return rc_environment_error(err, "cannot wait for the simulator: %s", strerror(errno));
    for (int i = 0; i < feed_count; i++)
        if (pipes[2 + i].revents == POLLOUT)
            RC_TRY(send_words(s, i, err));
    if (pipes[0].revents) {
        const ssize_t got =
            read(s->process->data, (char *)s->records + s->size, s->capacity * record_size - s->size);
        s->data_ended = got == 0;
        s->size += (size_t)RC_MAX(got, 0);
    }
    read_log(s);
    *count = s->size / record_size;
    s->passed = *count * record_size;
    s->received += (int64_t)*count;
    return s->received > s->requested
               ? rc_environment_error(err, "the simulator sent more clocks than it was asked for")
               : RC_OK;
}

static bool has_exited(const simulation *s)
{
    return s->data_ended && s->log_ended;
}

static rc_status return_failure(simulation *s, rc_error *err)
{
    s->base.failed_at = s->log.failed_at >= 0 ? s->log.failed_at : s->received;
    *err = s->log.failure;
    return RC_ENVIRONMENT_ERROR;
}

static bool has_failed(const simulation *s, int64_t end)
{
    return rc_log_has_failure(&s->log) && s->log.failed_at < end && s->log.failed_at <= s->log.stopped_at;
}

/* A clock is sampled before its edge, so the sample of a clock that fails is still given. */
static rc_status read_samples(rc_source *source, int frame, int64_t clocks, rc_samples *out, rc_error *err)
{
    simulation *s = (simulation *)source;
    const int64_t start = s->received;
    if (has_failed(s, has_exited(s) ? INT64_MAX : start))
        return return_failure(s, err);
    if (s->requested == s->received)
        RC_TRY(request_more(s, frame, clocks, err));
    size_t count;
    RC_TRY(receive(s, &count, err));
    if (has_failed(s, 0)) {
        s->received = start;
        return return_failure(s, err);
    }
    const int64_t last = RC_MIN(s->log.stopped_at, has_failed(s, INT64_MAX) ? s->log.failed_at : INT64_MAX);
    const int64_t end = RC_MIN(s->received - 1, last) + 1,
                  first = RC_MIN(RC_MAX(start, source->first_cycle), s->received);
    const rc_sampler *sampler = &s->build->harness.sampler;
    *out = rc_sampler_evaluate(sampler, s->records + (size_t)(first - start) * s->clock_words,
                               (size_t)RC_MAX(end - first, 0) * (s->clock_words / sampler->record_words),
                               s->values);
    source->ended = !has_failed(s, INT64_MAX) && (has_exited(s) || s->received > s->log.stopped_at);
    return RC_OK;
}

static void explain_end(rc_source *source, rc_error *err)
{
    simulation *s = (simulation *)source;
    const bool stopped = s->log.stopped_at != INT64_MAX;
    rc_process_stop(s->process);
    const int status = stopped || s->log.ended ? 0 : s->process->status;
    rc_text last = {""};
    rc_build_quote(s->build, s->log.last_error[0] ? s->log.last_error : s->log.last_line, &last);
    rc_error_set(err, "the simulation ended early");
    if (WIFSIGNALED(status))
        rc_error_append(err, " (%s)", strsignal(WTERMSIG(status)));
    else if (status != 0)
        rc_error_append(err, ", with status %d", WEXITSTATUS(status));
    else if (strstr(last.text, "by --stop-delta"))
        rc_error_append(err, "; the design never settles, so does it have a combinational loop?");
    else
        rc_error_append(err, "; does the design call %s?",
                        s->build->simulator == RC_GHDL ? "finish or stop" : "$finish or $stop");
    rc_error_append(err, "%s", last.text);
    source->failed_at = RC_MAX(RC_MIN(s->received - 1, s->log.stopped_at), 0);
}

static rc_status finish(rc_source *source, int64_t end, bool wait, rc_error *err)
{
    simulation *s = (simulation *)source;
    close(s->process->input);
    s->process->input = -1;
    size_t count;
    for (const double started = rc_wall_seconds(); wait && !has_exited(s) &&
                                                   rc_wall_seconds() - started < ENDING_SECONDS &&
                                                   !rc_progress_cancelled(s->progress);)
        RC_TRY(receive(s, &count, err));
    if (has_failed(s, end))
        return return_failure(s, err);
    rc_process_stop(s->process);
    /* A crash counts unless it came after the clocks that were wanted. */
    if (!has_exited(s) || s->process->status == 0 || s->log.ended || s->received > end)
        return RC_OK;
    explain_end(source, err);
    return RC_ENVIRONMENT_ERROR;
}

static double cpu_seconds(const rc_source *source)
{
    return rc_process_cpu_seconds(((const simulation *)source)->process);
}

static void warn(rc_source *source, int64_t end, const rc_warnings *warnings)
{
    rc_log_warn(&((simulation *)source)->log, end, warnings);
}

static rc_status open_feed(rc_arena *arena, simulation *s, int index, bool stalls, rc_error *err)
{
    const rc_mapped_feed *mapped = &s->build->harness.inputs.feeds[index];
    const rc_stimulus *stimulus = &s->bench->stimulus;
    feed_pipe *feed = &s->feeds[index];
    feed->word_size = (size_t)mapped->layout.bits / 32;
    feed->capacity = FEED_BUFFER_WORDS / feed->word_size + 1;
    feed->sent = feed->size = feed->capacity * feed->word_size * sizeof *feed->words;
    RC_NEW(arena, feed->words, feed->capacity * feed->word_size, err);
    const rc_sequencer_setup setup = {mapped->feed, &mapped->layout, stimulus->reset_cycles,
                                      stimulus->seed * RC_MAX_FEED_PIPES + (uint64_t)index, stalls};
    return rc_sequencer_create(arena, &setup, &feed->sequencer, err);
}

/* While we encode or compare a frame, Verilator can then go on. A refusal costs only speed. */
static void enlarge_pipes(const simulation *s)
{
    fcntl(s->process->data, F_SETPIPE_SZ, LARGE_PIPE);
    for (int i = 0; i < s->build->harness.inputs.feed_count; i++)
        fcntl(s->process->feeds[i], F_SETPIPE_SZ, LARGE_PIPE);
}

rc_status rc_simulation_start(rc_arena *arena, const rc_build *build, const rc_bench *bench, bool stalls,
                              const rc_progress *progress, rc_source **out, rc_error *err)
{
    const rc_harness *harness = &build->harness;
    simulation *s;
    RC_NEW(arena, s, 1, err);
    s->base = (rc_source){.name = rc_simulator_names[build->simulator],
                          .widths = harness->sampler.widths,
                          .four_state = build->simulator != RC_VERILATOR,
                          .first_cycle = bench->stimulus.reset_cycles,
                          .failed_at = -1,
                          .read = read_samples,
                          .explain_end = explain_end,
                          .finish = finish,
                          .warn = warn,
                          .cpu_seconds = cpu_seconds};
    s->build = build;
    s->bench = bench;
    s->progress = progress;
    const size_t per_clock = 1 + (size_t)bench->decoder.both_edges;
    s->clock_words = per_clock * harness->sampler.record_words;
    s->capacity = BUFFER_WORDS / s->clock_words + 1;
    rc_log_init(&s->log, build, bench);
    RC_NEW(arena, s->request, harness->inputs.held_bits / 4 + 32, err);
    RC_NEW(arena, s->records, s->capacity * s->clock_words, err);
    RC_TRY(rc_sampler_allocate(arena, &harness->sampler, per_clock * s->capacity, &s->values, err));
    RC_TRY(rc_schedule_start(arena, &harness->inputs, &bench->file, &bench->stimulus, &s->schedule, err));
    for (int i = 0; i < harness->inputs.feed_count; i++)
        RC_TRY(open_feed(arena, s, i, stalls, err));
    const rc_launch launch = {build->argv, bench->directory, build->scratch, build->advice,
                              .feed_count = harness->inputs.feed_count};
    RC_TRY(rc_process_start(arena, &launch, &s->process, err));
    if (build->simulator == RC_VERILATOR)
        enlarge_pipes(s);
    request(s, 0); /* with the resets not yet active, as an asynchronous one needs an edge */
    *out = &s->base;
    return RC_OK;
}
