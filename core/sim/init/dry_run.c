#include "core/sim/init/dry_run.h"

#include "core/base/parallel.h"
#include "core/capture/dump/dump.h"
#include "core/capture/simulator/simulation.h"

#include <math.h>
#include <string.h>

enum { BATCH = 2048 };

/* Reading a bench fills in its defaults, so a copy is read. The caller deletes it. */
static cJSON *copy_with_stand_ins(const cJSON *root)
{
    cJSON *copy = cJSON_Duplicate(root, true), *part;
    cJSON_ArrayForEach (part, copy) {
        if (cJSON_IsString(rc_json_get(part, "size")))
            rc_set_key(part, "size", cJSON_CreateIntArray((const int[]){1, 1}, 2));
        if (cJSON_IsString(rc_json_get(part, "palette")))
            rc_set_key(part, "palette", cJSON_CreateStringArray((const char *const[]){"#000000"}, 1));
    }
    return copy;
}

bool rc_draft_can_run(const rc_draft *draft)
{
    cJSON *copy = copy_with_stand_ins(draft->root);
    const bool can_run = copy && !rc_has_open_value(copy);
    cJSON_Delete(copy);
    return can_run;
}

static rc_status start(const rc_draft *draft, cJSON *root, rc_dry_run *run, rc_error *err)
{
    rc_build *build;
    RC_TRY(rc_bench_from_json(run->arena, &(rc_json){.path = draft->path, .root = root}, NULL, &run->bench,
                              err));
    if (run->bench.dump) {
        RC_TRY(rc_dump_open(run->arena, &run->bench, 0, run->progress, &run->source, err));
    } else {
        RC_TRY(rc_build_create(run->arena, &run->bench, draft->simulator, run->progress, NULL, &build, err));
        RC_TRY(rc_simulation_start(run->arena, build, &run->bench, true, run->progress, &run->source, err));
    }
    run->started = rc_wall_seconds();
    return RC_OK;
}

rc_status rc_draft_measure(const rc_draft *draft, rc_dry_run_meter *meter, rc_measurement *out, rc_error *err)
{
    rc_arena arena = {0};
    rc_dry_run run = {&arena, .progress = &draft->request->progress};
    cJSON *root = copy_with_stand_ins(draft->root);
    *out = (rc_measurement){0};
    if (!root)
        return rc_out_of_memory(err);
    rc_warn(&draft->request->steps, "trying the bench with %s",
            draft->request->dump ? draft->request->dump : rc_simulator_names[draft->simulator]);
    rc_status status = start(draft, root, &run, err);
    if (status == RC_OK)
        status = meter(&run, out, err);
    rc_arena_free(&arena); /* this ends the simulator */
    cJSON_Delete(root);
    return status;
}

rc_status rc_dry_run_advance(rc_dry_run *run, rc_error *err)
{
    if (rc_progress_cancelled(run->progress))
        return rc_interrupted(err);
    /* The end of a dump is no fault: the meter's time is up. */
    if (run->source->ended && run->source->is_recording) {
        run->samples.count = 0;
        run->started = -INFINITY;
        return RC_OK;
    }
    if (run->source->ended) {
        run->source->explain_end(run->source, err);
        return RC_ENVIRONMENT_ERROR;
    }
    rc_progress_report(run->progress, 0, 1);
    return run->source->read(run->source, 0, BATCH, &run->samples, err);
}

double rc_dry_run_seconds(const rc_dry_run *run)
{
    return rc_wall_seconds() - run->started;
}

const rc_logic *rc_dry_run_values(const rc_dry_run *run, const char *name)
{
    const rc_signals *signals = &run->bench.decoder.signals;
    for (int i = 0; i < signals->count && run->samples.count; i++)
        if (signals->items[i].expression && strcmp(signals->items[i].name, name) == 0)
            return run->samples.values[i];
    return NULL;
}
