/* A job's frames from a simulator, with what the run shows beyond its pixels. */
#include "core/base/parallel.h"
#include "core/sim/debug/unknowns.h"
#include "core/sim/sim.h"
#include "core/sim/video/findings.h"
#include "core/suite/job.h"

/* The run has its verdict, and a failure here must not replace it. */
static void name_unknown_registers(rc_job *job, const rc_sim *sim, int frame, int64_t cycle, cJSON *notes,
                                   rc_error *text)
{
    const rc_bench *bench;
    rc_unknowns unknowns;
    rc_error ignored;
    if (rc_sim_bench_of(job->arena, sim, frame, &bench, &ignored) != RC_OK ||
        rc_unknowns_find(job->arena, bench, cycle, &sim->progress, &unknowns, &ignored) != RC_OK)
        return;
    rc_unknowns_to_json(&unknowns, notes);
    rc_error found = {""};
    rc_unknowns_describe(&unknowns, &found);
    if (found.message[0])
        rc_error_append(text, "%s%s", text->message[0] ? "\n" : "", found.message);
}

static void judge_timing(const rc_job *job, const rc_measured *timing, cJSON *notes, rc_case *part)
{
    const rc_bench *bench = job->subject.bench;
    const cJSON *findings =
        rc_findings_to_json(timing, bench ? rc_json_get(bench->file.root, "timing") : NULL, notes);
    const cJSON *warnings = rc_json_get(findings, "warnings"), *faults = rc_json_get(findings, "differences");
    for (const cJSON *item = warnings ? warnings->child : NULL; item; item = item->next)
        rc_warn(job->warnings, "%s", item->valuestring);
    for (const cJSON *item = faults ? faults->child : NULL; item; item = item->next)
        rc_part_fail(part, RC_MISMATCH, item->valuestring);
}

rc_status rc_job_simulate(rc_job *job, const rc_folder *golden, const rc_output *output, rc_case *part,
                          rc_error *err)
{
    const double started = rc_wall_seconds();
    const int given = job->testing->simulator;
    const rc_sim sim = {
        .bench = job->subject.bench,
        .world = job->subject.scene ? &job->world : NULL,
        .frames = &job->frames,
        .output = output,
        .golden = golden,
        .results = part->results,
        .simulator = (rc_simulator)(given == RC_AS_THE_CASE_SAYS
                                        ? rc_json_word(job->one->item, "simulator", rc_simulator_names)
                                        : given),
        .timeout = job->testing->timeout,
        .jobs = job->threads,
        .progress = job->progress,
    };
    if (job->testing->update && sim.bench && sim.bench->unknown != RC_UNKNOWN_ZERO &&
        sim.simulator == RC_VERILATOR)
        rc_warn(job->warnings, "Verilator reads unknown (X or Z) values as 0; --simulator icarus or both "
                               "keeps them out of the goldens");
    cJSON *notes;
    rc_sim_outcome outcome;
    RC_TRY(rc_json_create(job->arena, &notes, err));
    RC_TRY(rc_subject_check(&job->subject, job->one, err));
    const rc_status status = rc_sim_run(&sim, &outcome, err);
    if (status == RC_OK)
        judge_timing(job, &outcome.timing, notes, part);
    if (status == RC_OK && outcome.unknown.found) {
        rc_error text = {""};
        name_unknown_registers(job, &sim, outcome.unknown.frame, outcome.unknown.cycle, notes, &text);
        if (text.message[0])
            rc_part_fail(part, RC_MISMATCH, text.message);
    } else if (outcome.unknown_sync && !rc_progress_cancelled(&sim.progress)) {
        name_unknown_registers(job, &sim, rc_frames_from(sim.frames, 0), -1, notes, err);
    }
    rc_results_annotate(part->results, notes);
    part->seconds = rc_wall_seconds() - started;
    return status;
}
