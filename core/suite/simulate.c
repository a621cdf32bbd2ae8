#include "core/suite/simulate.h"

#include "core/capture/dump/input.h"
#include "core/report/run_fingerprint.h"

static void keep_details(const cJSON *details, rc_test *test)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, details)
        cJSON_AddItemToObject(test->details, item->string, cJSON_Duplicate(item, true));
}

rc_status rc_test_simulate(rc_arena *arena, const rc_sim *sim, rc_test *test, rc_sim_outcome *out,
                           rc_error *err)
{
    *out = (rc_sim_outcome){0};
    rc_sim run = *sim;
    run.results = test->results;
    test->evidence.goal = sim->world || sim->golden ? RC_GOAL_COMPARE : RC_GOAL_CAPTURE;
    rc_bench bench;
    if (sim->bench) {
        bench = *sim->bench;
        RC_TRY(rc_input_files_create_subset(arena, sim->bench->files, &bench.files, err));
        run.bench = &bench;
    }
    const rc_status status = rc_sim_run(arena, &run, out, err);
    keep_details(out->details, test);
    for (size_t i = 0; i < out->mismatches.count; i++)
        rc_test_fail(test, RC_MISMATCH, out->mismatches.items[i]);
    if (status != RC_OK && out->unknowns.text[0])
        rc_error_append(err, "\n%s", out->unknowns.text);
    if (status == RC_OK && sim->bench && rc_report_settings_of(test->report)->fingerprint) {
        const rc_checksum compiled = rc_input_files_checksum(bench.files);
        rc_run_fingerprint_add(test->details, RC_COMPILED_FILES, &compiled);
        if (bench.dump && !rc_dump_is_file(bench.dump))
            rc_warn(sim->warnings, "%s: is a pipe, so merge cannot check that all shards read the same dump",
                    bench.dump);
    }
    return status;
}
