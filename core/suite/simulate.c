/* A job's frames from a simulator, with what the run shows beyond its pixels. */
#include "core/base/parallel.h"
#include "core/sim/sim.h"
#include "core/suite/job.h"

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
        .warnings = job->warnings,
    };
    if (job->testing->update && sim.bench && sim.bench->unknown != RC_UNKNOWN_ZERO &&
        sim.simulator == RC_VERILATOR)
        rc_warn(job->warnings, "Verilator reads unknown (X or Z) values as 0; --simulator icarus or both "
                               "keeps them out of the goldens");
    rc_sim_outcome outcome;
    RC_TRY(rc_subject_check(&job->subject, job->one, err));
    const rc_status status = rc_sim_run(job->arena, &sim, &outcome, err);
    for (size_t i = 0; i < outcome.mismatches.count; i++)
        rc_part_fail(part, RC_MISMATCH, outcome.mismatches.items[i]);
    if (outcome.unknowns.text[0] && status == RC_OK)
        rc_part_fail(part, RC_MISMATCH, outcome.unknowns.text);
    else if (outcome.unknowns.text[0])
        rc_error_append(err, "\n%s", outcome.unknowns.text);
    rc_results_annotate(part->results, outcome.details);
    part->seconds = rc_wall_seconds() - started;
    return status;
}
