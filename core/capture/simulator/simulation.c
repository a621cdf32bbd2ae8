/* The driver runs only as many clocks as it is asked for. So the inputs can change just after a frame's last
 * pixel, though only the decoder knows where that is. */
#include "core/capture/simulator/simulation.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/simulator/log.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUFFER_WORDS = 2048, MAX_REQUEST = 1 << 20, MAX_LOG_READS = 4, ENDING_SECONDS = 15 };

typedef struct simulation {
    rc_source base;
    const rc_build *build;
    const rc_bench *bench;
    const rc_progress *progress;
    rc_process *process;
    rc_simulator_log log;
    bool data_ended, log_ended;

    const cJSON *change; /* the next */
    uint64_t *inputs;
    char *request;
    int64_t requested, received; /* clocks, from the first of reset */

    rc_logic *records;
    size_t capacity;     /* in records */
    size_t size, passed; /* in bytes: what they hold, and the whole records of that */
    rc_logic **values;
} simulation;

/* A simulator that has ended takes no requests, and reading then finds out why. */
static void request(simulation *s, int64_t clocks)
{
    const int prefix = sprintf(s->request, "%" PRIx64 " ", clocks);
    rc_harness_format_inputs(&s->build->harness, s->inputs, s->request + prefix);
    size_t size = strlen(s->request);
    s->request[size++] = '\n';
    s->requested += clocks;
    for (ssize_t done = 0, sent = 0; (size_t)done < size && sent >= 0; done += sent)
        sent = write(s->process->input, s->request + done, size - (size_t)done);
}

static rc_status apply_changes(simulation *s, int frame, rc_error *err)
{
    for (; s->change && rc_json_int(s->change, "frame") <= frame; s->change = s->change->next)
        RC_TRY(rc_harness_set_inputs(&s->build->harness, s->bench, rc_json_get(s->change, "inputs"),
                                     s->inputs, err));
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
    const size_t record_size = s->build->harness.sampler.record_words * sizeof(rc_logic);
    s->size -= s->passed;
    memmove(s->records, (char *)s->records + s->passed, s->size);
    struct pollfd pipes[] = {{s->data_ended ? -1 : s->process->data, POLLIN, 0},
                             {s->log_ended ? -1 : s->process->log, POLLIN, 0}};
    if (poll(pipes, 2, RC_POLL_MS) < 0 && errno != EINTR)
        return rc_environment_error(err, "cannot wait for the simulator: %s", strerror(errno));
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
    if (s->requested == s->received) {
        RC_TRY(apply_changes(s, frame, err));
        request(s, RC_MIN(clocks, MAX_REQUEST));
    }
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
    *out = rc_sampler_evaluate(sampler, s->records + (size_t)(first - start) * sampler->record_words,
                               (size_t)RC_MAX(end - first, 0), s->values);
    source->ended = !has_failed(s, INT64_MAX) && (has_exited(s) || s->received > s->log.stopped_at);
    return RC_OK;
}

static void explain_end(rc_source *source, rc_error *err)
{
    simulation *s = (simulation *)source;
    const bool stopped = s->log.stopped_at != INT64_MAX;
    rc_process_stop(s->process);
    const int status = stopped ? 0 : s->process->status;
    rc_text last = {""};
    rc_build_quote(s->build, s->log.last_error[0] ? s->log.last_error : s->log.last_line, &last);
    rc_error_set(err, "the simulation ended early");
    if (WIFSIGNALED(status))
        rc_error_append(err, " (%s)", strsignal(WTERMSIG(status)));
    else if (status != 0)
        rc_error_append(err, ", with status %d", WEXITSTATUS(status));
    else
        rc_error_append(err, "; does the design call $finish or $stop?");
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
    if (!has_exited(s) || s->process->status == 0 || s->received > end)
        return RC_OK;
    explain_end(source, err);
    return RC_ENVIRONMENT_ERROR;
}

static void warn(rc_source *source, int64_t end, const rc_warnings *warnings)
{
    rc_log_warn(&((simulation *)source)->log, end, warnings);
}

rc_status rc_simulation_start(rc_arena *arena, const rc_build *build, const rc_bench *bench,
                              const rc_progress *progress, rc_source **out, rc_error *err)
{
    const rc_harness *harness = &build->harness;
    simulation *s;
    RC_NEW(arena, s, 1, err);
    s->base = (rc_source){.name = rc_simulator_names[build->simulator],
                          .widths = harness->sampler.widths,
                          .four_state = build->simulator == RC_ICARUS,
                          .first_cycle = bench->reset.cycles,
                          .failed_at = -1,
                          .read = read_samples,
                          .explain_end = explain_end,
                          .finish = finish,
                          .warn = warn};
    s->build = build;
    s->bench = bench;
    s->progress = progress;
    s->change = bench->changes->child;
    s->capacity = BUFFER_WORDS / harness->sampler.record_words + 1;
    rc_log_init(&s->log, build, bench);
    RC_NEW(arena, s->inputs, harness->input_bits / 64, err);
    RC_NEW(arena, s->request, harness->input_bits / 4 + 32, err);
    RC_NEW(arena, s->records, s->capacity * harness->sampler.record_words, err);
    RC_TRY(rc_sampler_allocate(arena, &harness->sampler, s->capacity, &s->values, err));
    RC_TRY(rc_harness_set_inputs(harness, bench, bench->inputs, s->inputs, err));
    RC_TRY(apply_changes(s, 0, err));
    RC_TRY(rc_process_start(arena, &(rc_launch){build->argv, bench->directory, build->scratch, build->advice},
                            &s->process, err));
    /* An asynchronous reset needs an edge. */
    rc_harness_set_reset(harness, false, s->inputs);
    request(s, 0);
    rc_harness_set_reset(harness, true, s->inputs);
    if (bench->reset.cycles > 0)
        request(s, bench->reset.cycles);
    rc_harness_set_reset(harness, false, s->inputs);
    *out = &s->base;
    return RC_OK;
}
