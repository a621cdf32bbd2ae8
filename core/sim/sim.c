/* A design is built once. A scene's frames are then exported and run in batches, several at a time. */
#include "core/sim/sim.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/capture/dump/dump.h"
#include "core/capture/simulator/simulation.h"
#include "core/export/hdl_core.h"
#include "core/export/scene_bench.h"
#include "core/sim/debug/dump_unknowns.h"
#include "core/sim/debug/power_up_unknowns.h"
#include "core/sim/power_up.h"
#include "core/sim/scoreboard.h"

#include <pthread.h>
#include <string.h>

enum { MAX_BATCH = 1000 };

typedef struct run {
    const rc_sim *sim;
    rc_build *builds[2]; /* a dump counts as one, which is NULL */
    int build_count;
    int *frames; /* those that are simulated: a bench cannot skip any */
    int frame_count, batches;
    atomic_int stop;

    pthread_mutex_t lock; /* guards all that follows */
    double done;
    rc_arena *arena; /* the caller's, for the outcome */
    rc_sim_outcome *outcome;
    rc_pixel_cycle unknown; /* the first pixel that fails for being unknown */
    bool unknown_control;   /* the run failed with a sync or the like unknown */
    rc_power_up_findings power_up;
    rc_status status;
    rc_error *err;
} run;

typedef struct batch {
    run *run;
    rc_arena arena;
    const int *frames;
    int count;
    double told, base; /* frames done: as last told, and before the capture that is running */
    rc_progress progress;
    const rc_bench *bench;
    rc_capture *captures[2];
    rc_power_up *power_up; /* may be NULL */
    rc_capture *unstalled; /* a second run, started at the first frame that fails */
    rc_progress quiet;
    int unstalled_frames; /* that it has given; -1 once it has failed */
    rc_decoder_report reports[2];
    int width, height;
    rc_pixel_cycle pixel, unknown;
    bool unknown_control;
} batch;

/* Captures call this often, so it also passes the caller's stop on to them. */
static void note_progress(void *context, double part, int total)
{
    (void)total;
    batch *b = context;
    run *r = b->run;
    const double done = b->base + part / r->build_count;
    if (rc_progress_cancelled(&r->sim->progress))
        r->stop = true;
    pthread_mutex_lock(&r->lock);
    r->done += done - b->told;
    b->told = done;
    rc_progress_report(&r->sim->progress, r->done, r->frame_count);
    pthread_mutex_unlock(&r->lock);
}

static void pass_on_warning(void *context, const char *message)
{
    run *r = context;
    pthread_mutex_lock(&r->lock);
    rc_warn(r->sim->warnings, "%s", message);
    pthread_mutex_unlock(&r->lock);
}

static rc_status locate(const batch *b, int frame, rc_status status, rc_error *err)
{
    const rc_sim *sim = b->run->sim;
    if (status != RC_OK)
        rc_error_prepend(err, "%s: frame %d, ", sim->bench ? sim->bench->file.path : sim->world->scene->path,
                         frame);
    return status;
}

static rc_status run_frame(batch *b, rc_scoreboard *scoreboard, int index, rc_error *err)
{
    const run *r = b->run;
    const int frame = b->frames[index];
    rc_captured captured[2];
    for (int i = 0; i == 0 || i < r->build_count; i++) {
        b->base = index + (double)i / r->build_count;
        const rc_status status = rc_capture_next(b->captures[i], &captured[i], err);
        b->unknown_control = status != RC_OK && rc_capture_control_may_be_unknown(b->captures[i]);
        RC_TRY(locate(b, frame, status, err));
    }
    b->width = captured[0].image->width;
    b->height = captured[0].image->height;
    const bool chosen = rc_frames_has(r->sim->frames, frame);
    if (b->power_up) {
        const rc_captured zeros = captured[r->build_count - 1];
        RC_TRY(
            locate(b, frame, rc_power_up_next(b->power_up, &zeros, chosen ? &captured[0] : NULL, err), err));
    }
    if (!chosen)
        return RC_OK;
    if (r->sim->pixel && frame == rc_frames_from(r->sim->frames, 0))
        RC_TRY(locate(b, frame, rc_pixel_cycle_at(&captured[0], frame, r->sim->pixel, &b->pixel, err), err));
    return rc_scoreboard_add(scoreboard, frame, &captured[0], r->build_count > 1 ? &captured[1] : NULL, err);
}

static bool has_stalls(const rc_bench *bench)
{
    bool stalls = bench->decoder.stall > 0;
    for (size_t i = 0; i < bench->stimulus.feeds.count; i++)
        stalls = stalls || bench->stimulus.feeds.items[i].stall > 0;
    return stalls && !bench->dump;
}

static rc_status run_without_stalls(batch *b, int frame, rc_captured *out, rc_error *err)
{
    if (!b->unstalled) {
        rc_source *source;
        b->quiet.stop = b->progress.stop;
        RC_TRY(rc_simulation_start(&b->arena, b->run->builds[0], b->bench, false, &b->quiet, &source, err));
        RC_TRY(rc_capture_start(&b->arena, b->bench, source,
                                &(rc_capture_options){b->run->sim->timeout, &b->quiet, NULL}, &b->unstalled,
                                err));
    }
    for (; b->unstalled_frames <= frame; b->unstalled_frames++)
        RC_TRY(rc_capture_next(b->unstalled, out, err));
    return RC_OK;
}

static const rc_image *frame_without_stalls(void *context, int frame)
{
    batch *b = context;
    rc_captured captured = {0};
    if (b->power_up && rc_power_up_findings_of(b->power_up).pixels) /* One state would not show those. */
        return NULL;
    if (b->unstalled_frames >= 0 && run_without_stalls(b, frame, &captured, &(rc_error){""}) == RC_OK)
        return captured.image;
    b->unstalled_frames = -1;
    return NULL;
}

static rc_status run_batch(batch *b, rc_error *err)
{
    const run *r = b->run;
    const rc_sim *sim = r->sim;
    const rc_bench *bench = sim->bench;
    if (!bench)
        RC_TRY(rc_scene_bench(&b->arena, sim->world->scene, b->frames, b->count, &bench, err));
    b->bench = bench;
    const rc_warnings warnings = {pass_on_warning, b->run};
    rc_capture_options options = {sim->timeout, &b->progress, &warnings};
    const int last = r->build_count - 1; /* Verilator's, if there are two */
    if (bench->random_power_up && !bench->dump && r->builds[last]->simulator == RC_VERILATOR)
        RC_TRY(rc_power_up_start(&b->arena, r->builds[last], bench, &options, &b->power_up, err));
    for (int i = 0; i < r->build_count; i++) {
        rc_source *source;
        RC_TRY(bench->dump
                   ? rc_dump_open(&b->arena, bench, sim->timeout, &b->progress, &source, err)
                   : rc_simulation_start(&b->arena, r->builds[i], bench, true, &b->progress, &source, err));
        RC_TRY(rc_capture_start(&b->arena, bench, source, &options, &b->captures[i], err));
    }
    rc_scoreboard scoreboard = {&b->arena,
                                sim,
                                bench->unknown,
                                .channel_bits = rc_capture_decoder(b->captures[0])->channel_bits,
                                .without_stalls = has_stalls(bench) ? frame_without_stalls : NULL,
                                .stall_context = b};
    for (int i = 0; i < b->count; i++)
        RC_TRY(run_frame(b, &scoreboard, i, err));
    b->unknown = scoreboard.first_unknown;
    for (int i = 0; i < r->build_count; i++) {
        RC_TRY(rc_json_create(&b->arena, &b->reports[i].details, err));
        RC_TRY(
            locate(b, b->frames[b->count - 1], rc_capture_finish(b->captures[i], &b->reports[i], err), err));
    }
    return b->power_up ? locate(b, b->frames[b->count - 1],
                                rc_power_up_finish(b->power_up, &b->reports[last], &b->reports[0], err), err)
                       : RC_OK;
}

/* Both simulators, and all batches, are likely to find the same. */
static rc_status add_mismatch(run *r, const char *text, rc_error *err)
{
    rc_strings *mismatches = &r->outcome->mismatches;
    for (size_t i = 0; i < mismatches->count; i++)
        if (strcmp(mismatches->items[i], text) == 0)
            return RC_OK;
    RC_TRY(rc_arena_printf(r->arena, &text, err, "%s", text));
    RC_PUSH(r->arena, *mismatches, text, err);
    return RC_OK;
}

static rc_status merge_violations(run *r, const batch *b, rc_error *err)
{
    for (int i = r->build_count - 1; i >= 0; i--) {
        const rc_decoder *decoder = rc_capture_decoder(b->captures[i]);
        if (!decoder->violation.text[0])
            continue;
        r->outcome->violation_cycle = decoder->violation_cycle;
        RC_TRY(add_mismatch(r, decoder->violation.text, err));
    }
    return RC_OK;
}

/* The design broke its protocol, and then `err` ended its frames. */
static rc_status merge_broken_batch(run *r, const batch *b, rc_error *err)
{
    const rc_error failure = *err;
    r->outcome->width = b->width;
    r->outcome->height = b->height;
    RC_TRY(merge_violations(r, b, err));
    RC_TRY(add_mismatch(r, failure.message, err));
    return RC_MISMATCH;
}

/* No batch is longer than the last, so the details are that one's. */
static rc_status merge_batch(run *r, const batch *b, bool last, rc_error *err)
{
    rc_sim_outcome *out = r->outcome;
    out->pixel = rc_pixel_cycle_earlier(out->pixel, b->pixel);
    r->unknown = rc_pixel_cycle_earlier(r->unknown, b->unknown);
    RC_TRY(merge_violations(r, b, err));
    for (int i = 0; i < r->build_count; i++)
        for (size_t item = 0; item < b->reports[i].mismatches.count; item++)
            RC_TRY(add_mismatch(r, b->reports[i].mismatches.items[item], err));
    if (!last)
        return RC_OK;
    out->width = b->width;
    out->height = b->height;
    out->summary = b->reports[0].summary;
    const cJSON *item;
    cJSON_ArrayForEach (item, b->reports[0].details)
        if (!cJSON_AddItemToObject(out->details, item->string, cJSON_Duplicate(item, true)))
            return rc_out_of_memory(err);
    return RC_OK;
}

static int batch_start(const run *r, int index)
{
    return (int)((int64_t)r->frame_count * index / r->batches);
}

static void batch_task(void *context, int index, int thread)
{
    (void)thread;
    run *r = context;
    if (r->stop)
        return;
    const int first = batch_start(r, index), end = batch_start(r, index + 1);
    batch b = {.run = r, .frames = r->frames + first, .count = end - first};
    b.progress = (rc_progress){note_progress, &b, &r->stop};
    rc_error err;
    rc_status status = run_batch(&b, &err);

    pthread_mutex_lock(&r->lock);
    if (b.power_up) /* A bench is one batch. */
        r->power_up = rc_power_up_findings_of(b.power_up);
    if (status == RC_MISMATCH)
        status = merge_broken_batch(r, &b, &err);
    else if (status == RC_OK)
        status = merge_batch(r, &b, index == r->batches - 1, &err);
    if (status != RC_OK && r->status == RC_OK) {
        r->status = status;
        *r->err = err;
        r->stop = true;
        r->unknown_control = b.unknown_control;
    }
    pthread_mutex_unlock(&r->lock);
    rc_arena_free(&b.arena);
}

/* A stream or an animation needs its frames in order. */
static int count_jobs(const rc_sim *sim)
{
    return sim->output && rc_output_is_ordered(sim->output) ? 1 : RC_MIN(sim->jobs, sim->frames->count);
}

static rc_status plan(rc_arena *arena, run *r, rc_error *err)
{
    const rc_sim *sim = r->sim;
    RC_NEW(arena, r->frames, sim->frames->total, err);
    for (int next = 0, chosen; (chosen = rc_frames_from(sim->frames, next)) >= 0; next = chosen + 1)
        for (int frame = sim->bench ? next : chosen; frame <= chosen; frame++)
            r->frames[r->frame_count++] = frame;
    const int jobs = count_jobs(sim);
    if (sim->world && rc_hdl_core_frames_are_independent(sim->world->scene))
        r->batches = jobs * (int)rc_ceil_div(sim->frames->count, (int64_t)jobs * MAX_BATCH);
    return RC_OK;
}

rc_status rc_sim_bench_of(rc_arena *arena, const rc_sim *sim, int frame, const rc_bench **out, rc_error *err)
{
    *out = sim->bench;
    if (sim->bench)
        return RC_OK;
    run r = {.sim = sim, .batches = 1};
    RC_TRY(plan(arena, &r, err));
    int index = r.batches - 1;
    while (index > 0 && r.frames[batch_start(&r, index)] > frame)
        index--;
    const int first = batch_start(&r, index);
    return rc_scene_bench(arena, sim->world->scene, r.frames + first, batch_start(&r, index + 1) - first, out,
                          err);
}

static rc_status prepare(rc_arena *arena, run *r, rc_error *err)
{
    const rc_sim *sim = r->sim;
    RC_TRY(plan(arena, r, err));
    const rc_bench *bench = sim->bench;
    if (!bench)
        RC_TRY(rc_scene_bench(arena, sim->world->scene, r->frames, 1, &bench, err));
    if (bench->dump) {
        r->build_count = 1;
        return rc_input_files_add(bench->files, bench->dump, err);
    }
    for (rc_simulator simulator = RC_ICARUS; simulator < RC_BOTH_SIMULATORS; simulator++)
        if (sim->simulator == simulator || (sim->simulator == RC_BOTH_SIMULATORS && simulator != RC_GHDL))
            RC_TRY(rc_build_create(arena, bench, simulator, &sim->progress, sim->warnings,
                                   &r->builds[r->build_count++], err));
    return RC_OK;
}

/* The run has its verdict, and a failure here must not replace it. */
static void name_unknown_registers(const rc_sim *sim, int frame, int64_t cycle, rc_sim_outcome *out)
{
    rc_arena arena = {0};
    const rc_bench *bench;
    rc_unknowns unknowns;
    rc_error err = {""};
    if (sim->bench && sim->bench->dump) {
        rc_dump_name_unknowns(sim->bench, cycle, &sim->progress, out->details, &out->unknowns);
    } else if (rc_sim_bench_of(&arena, sim, frame, &bench, &err) != RC_OK ||
               rc_unknowns_find(&arena, bench, cycle, &sim->progress, &unknowns, &err) != RC_OK) {
        if (cycle >= 0)
            rc_text_append(&out->unknowns, "cannot look for unknown registers: %s", err.message);
    } else {
        rc_unknowns_to_json(&unknowns, out->details);
        if (cycle >= 0 || unknowns.feeding.count || unknowns.memories.count)
            rc_unknowns_describe(&unknowns, &out->unknowns);
    }
    rc_arena_free(&arena);
}

/* The same, where the states of "power_up" differ. False if they do not, or only in pixels that may. */
static bool name_registers_of_power_up(const run *r, rc_sim_outcome *out)
{
    const rc_power_up_findings *found = &r->power_up;
    if (!found->failures && !(found->pixels && r->unknown.found))
        return false;
    rc_arena arena = {0};
    rc_unknowns unknowns;
    rc_error err = {""};
    if (rc_power_up_find_unknowns(&arena, r->builds[r->build_count - 1],
                                  r->unknown.found ? r->unknown.frame : found->frame,
                                  !r->unknown.found && found->finished, r->sim->timeout, &r->sim->progress,
                                  &unknowns, &err) == RC_OK) {
        rc_unknowns_to_json(&unknowns, out->details);
        rc_unknowns_describe(&unknowns, &out->unknowns);
    } else {
        rc_text_append(&out->unknowns, "cannot look for unknown registers: %s", err.message);
    }
    rc_arena_free(&arena);
    return true;
}

rc_status rc_sim_run(rc_arena *arena, const rc_sim *sim, rc_sim_outcome *out, rc_error *err)
{
    *out = (rc_sim_outcome){.violation_cycle = -1};
    for (size_t i = 0; sim->bench && i < sim->bench->warnings.count; i++)
        rc_warn(sim->warnings, "%s", sim->bench->warnings.items[i]);
    RC_TRY(rc_json_create(arena, &out->details, err));
    rc_arena builds = {0};
    run r = {.sim = sim,
             .batches = 1,
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .arena = arena,
             .outcome = out,
             .err = err};
    r.status = prepare(&builds, &r, err);
    rc_progress_report(&sim->progress, 0, r.frame_count);
    if (r.status == RC_OK)
        rc_parallel(count_jobs(sim), r.batches, batch_task, &r);
    const bool named = !rc_progress_cancelled(&sim->progress) && name_registers_of_power_up(&r, out);
    rc_arena_free(&builds);
    if (rc_progress_cancelled(&sim->progress))
        return rc_interrupted(err);
    if (r.unknown_control)
        name_unknown_registers(sim, rc_frames_from(sim->frames, 0), -1, out);
    if (r.status == RC_MISMATCH)
        return RC_OK;
    RC_TRY(r.status);
    if (r.unknown.found && !named)
        name_unknown_registers(sim, r.unknown.frame, r.unknown.cycle, out);
    if (sim->output)
        RC_TRY(rc_output_finish(sim->output, err));
    return sim->golden && rc_frames_report_extra_goldens(sim->frames) ? rc_scoreboard_add_missing(sim, err)
                                                                      : RC_OK;
}
