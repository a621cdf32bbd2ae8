#include "core/suite/job.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/compare/folder_frames.h"
#include "core/json/settings.h"
#include "core/suite/simulate.h"

enum { MAX_STALE_SHOWN = 8 };

static int setting(const rc_job *job, int given, const char *key)
{
    return given == RC_AS_THE_CASE_SAYS ? rc_json_int(job->suite_case->item, key) : given;
}

rc_compare_rules rc_job_rules(const rc_job *job)
{
    return (rc_compare_rules){.tolerance = setting(job, job->request->tolerance, "tolerance"),
                              .max_pixels = setting(job, job->request->max_pixels, "max_pixels"),
                              .regions = &job->input.regions,
                              .bits = job->suite_case->bits};
}

rc_status rc_job_open(rc_job *job, rc_error *err)
{
    RC_TRY(rc_regions_add_all(job->arena, &job->input.regions, job->request->regions,
                              rc_test_input_files(&job->input), err));
    if (job->input.scene)
        RC_TRY(rc_world_create(job->arena, job->input.scene, &job->world, err));
    RC_TRY(
        rc_goldens_list(job->arena, job->request->suite, job->suite_case, &job->input, &job->goldens, err));
    /* An update replaces a golden that cannot be read. */
    const rc_status status = rc_goldens_open_imported(job->arena, &job->goldens, err);
    job->outdated = status != RC_OK;
    return job->request->update ? RC_OK : status;
}

rc_status rc_job_add_test(rc_job *job, const char *run, bool exact, rc_test **out, rc_error *err)
{
    const rc_suite_request *request = job->request;
    rc_compare_rules rules = exact ? (rc_compare_rules){.regions = &job->input.regions} : rc_job_rules(job);
    if (request->differences) {
        const char *folder;
        RC_TRY(rc_path_join(job->arena, request->differences, job->suite_case->name, &folder, err));
        RC_TRY(rc_path_join(job->arena, folder, run, &rules.difference_folder, err));
    }
    RC_TRY(rc_report_add_test(request->report, job->suite_case->name, run, &rules, out, err));
    int64_t *counts = (*out)->evidence.counts;
    counts[RC_FRAMES_REQUESTED] = job->frames.count;
    counts[RC_FRAMES_NOT_CHOSEN] = job->input.frames.total - job->input.frames.count;
    if (job->outcome->test_count == 0) {
        counts[RC_FILES_SKIPPED] = job->goldens.skipped;
        rc_warning_list_add_all((*out)->warnings, job->warnings);
    }
    job->outcome->tests[job->outcome->test_count++] = *out;
    return RC_OK;
}

/* One that cannot be read is stale all the same. */
static rc_status add_stale(rc_arena *scratch, rc_test *test, const rc_folder *folder,
                           const rc_folder_entry *entry, bool shown, rc_error *err)
{
    rc_image image;
    if (shown && rc_folder_read(scratch, folder, entry, &image, err) == RC_OK)
        return rc_results_add(test->results, &(rc_pair){.name = entry->name, .expected = &image}, err);
    return rc_results_record(test->results,
                             &(rc_frame_result){.name = entry->name, .status = RC_FRAME_MISSING}, err);
}

rc_status rc_test_add_stale(rc_test *test, const rc_folder *folder, const rc_golden_list *stale,
                            rc_error *err)
{
    test->evidence = (rc_evidence){RC_GOAL_NONE, .failure = test->evidence.failure};
    for (size_t i = 0; i < stale->count; i++) {
        rc_arena scratch = {0};
        const rc_status status =
            add_stale(&scratch, test, folder, &stale->items[i], i < MAX_STALE_SHOWN, err);
        rc_arena_free(&scratch);
        RC_TRY(status);
    }
    return RC_OK;
}

/* The command line decides, then the case, then its bench. */
static rc_simulator simulator_of(const rc_job *job)
{
    const cJSON *item = job->suite_case->item;
    const rc_bench *bench = job->input.bench;
    if (job->request->simulator != RC_AS_THE_CASE_SAYS)
        return (rc_simulator)job->request->simulator;
    if (bench && bench->simulator >= 0 && rc_json_is_default(rc_json_get(item, "simulator")))
        return (rc_simulator)bench->simulator;
    return (rc_simulator)rc_json_word(item, "simulator", rc_simulator_names);
}

rc_status rc_job_simulate(rc_job *job, const rc_folder *golden, const rc_output *output, rc_test *test,
                          rc_error *err)
{
    const double started = rc_wall_seconds();
    const rc_suite_request *request = job->request;
    rc_bench bench;
    if (job->input.bench) {
        bench = *job->input.bench;
        bench.files = request->scene.files;
    }
    const rc_sim sim = {
        .bench = job->input.bench ? &bench : NULL,
        .world = job->input.scene ? &job->world : NULL,
        .frames = &job->frames,
        .output = output,
        .golden = golden,
        .simulator = simulator_of(job),
        .timeout = request->timeout,
        .jobs = job->threads,
        .progress = job->progress,
        .warnings = rc_warning_list_sink(test->warnings),
    };
    if (request->update && sim.bench && !sim.bench->dump && sim.bench->unknown != RC_UNKNOWN_ZERO &&
        sim.simulator == RC_VERILATOR && !sim.bench->random_power_up)
        rc_warn(sim.warnings, "Verilator reads unknown (X or Z) values as 0; \"power_up\": \"random\" in the "
                              "bench keeps them out of the goldens, as does the simulator icarus or both");
    if (sim.bench && rc_settings_have(request->scene.settings, "simulator") && sim.bench->simulator >= 0 &&
        sim.bench->simulator != (int)sim.simulator)
        rc_warn(sim.warnings, "--set simulator has no effect, as --simulator or the case names %s",
                rc_simulator_names[sim.simulator]);
    job->outcome->skipped_power_up = rc_sim_skips_power_up(&sim);
    if (sim.bench && sim.bench->dump && sim.simulator == RC_BOTH_SIMULATORS)
        rc_warn(sim.warnings, "the frames come from a dump, so no two simulators are compared");
    rc_sim_outcome outcome;
    RC_TRY(rc_test_input_check(&job->input, job->suite_case, err));
    const rc_status status = rc_test_simulate(job->arena, &sim, test, &outcome, err);
    if (outcome.unknowns.text[0] && status == RC_OK &&
        (rc_results_failures(test->results) || outcome.mismatches.count))
        rc_test_fail(test, RC_MISMATCH, outcome.unknowns.text);
    test->seconds = rc_wall_seconds() - started;
    return status;
}
