#include "core/sim/init/tuning.h"

#include "core/sim/init/dry_run.h"

/* Reading a bench fills in its defaults, so a copy is read. Freeing the arena ends the simulator. */
static rc_status try_bench(const rc_init_request *request, const cJSON *root, const rc_init_outcome *outcome,
                           rc_dry_run *out, rc_error *err)
{
    rc_arena arena = {0};
    rc_json file;
    rc_bench bench;
    char *text = cJSON_PrintUnformatted(root);
    if (!text)
        return rc_out_of_memory(err);
    rc_warn(&request->steps, "trying the bench under %s", rc_simulator_names[outcome->simulator]);
    rc_status status = rc_json_parse(&arena, outcome->path, text, &file, err);
    if (status == RC_OK)
        status = rc_bench_from_json(&arena, &file, NULL, &bench, err);
    if (status == RC_OK)
        status = rc_dry_run_bench(&arena, &bench, outcome->simulator, &request->progress, out, err);
    rc_arena_free(&arena);
    cJSON_free(text);
    return status;
}

static bool has_lines(const rc_dry_run *dry_run)
{
    return dry_run->result != RC_DRY_RUN_STILL && dry_run->result != RC_DRY_RUN_UNKNOWN;
}

/* Leaves `trial` alone unless the changed bench does better. */
static bool retry(const rc_init_request *request, const cJSON *root, const rc_init_outcome *outcome,
                  rc_dry_run *dry_run)
{
    rc_dry_run again;
    rc_error ignored;
    if (try_bench(request, root, outcome, &again, &ignored) != RC_OK || !has_lines(&again))
        return false;
    *dry_run = again;
    return true;
}

static void try_other_reset_level(const rc_init_request *request, cJSON *root, const rc_init_outcome *outcome,
                                  rc_dry_run *dry_run)
{
    const cJSON *reset = rc_json_get(root, "reset");
    cJSON *active = rc_json_get(reset, "active");
    if (!active)
        return;
    cJSON_SetNumberHelper(active, !active->valueint);
    if (retry(request, root, outcome, dry_run))
        rc_warn(&request->notes, "The design runs only if %s is active %s, so the bench says that.",
                rc_json_text(reset, "port"), active->valueint ? "high" : "low");
    else
        cJSON_SetNumberHelper(active, !active->valueint);
}

static void try_verilator(const rc_init_request *request, const cJSON *root, rc_init_outcome *outcome,
                          rc_dry_run *dry_run)
{
    outcome->simulator = RC_VERILATOR;
    if (retry(request, root, outcome, dry_run))
        rc_warn(&request->notes, "Lines come only under Verilator, which starts registers at 0. One probably "
                                 "has no reset; \"rendercli sim\" under Icarus looks for it.");
    else
        outcome->simulator = RC_ICARUS;
}

static cJSON *video_of(cJSON *root)
{
    cJSON *video = rc_json_get(root, "video");
    return video ? video : cJSON_AddObjectToObject(root, "video");
}

static void set_size(const rc_dry_run *dry_run, cJSON *video, const rc_warnings *notes)
{
    cJSON_AddItemToObject(video, "size", cJSON_CreateIntArray(dry_run->size, 2));
    if (dry_run->back_porch[0] < 0)
        return;
    cJSON_AddItemToObject(video, "back_porch", cJSON_CreateIntArray(dry_run->back_porch, 2));
    rc_warn(notes,
            "The timing is no standard mode, so the picture is all that lies between the syncs. To cut "
            "off its borders, raise \"back_porch\" and lower \"size\"; \"rendercli sim\" prints where "
            "the colour is.");
}

static void apply(const rc_dry_run *dry_run, cJSON *root, const rc_warnings *notes)
{
    if (dry_run->clocks_per_pixel > 1)
        cJSON_AddNumberToObject(video_of(root), "clocks_per_pixel", dry_run->clocks_per_pixel);
    if (dry_run->result == RC_DRY_RUN_MEASURED)
        set_size(dry_run, video_of(root), notes);
    else if (dry_run->result == RC_DRY_RUN_NO_FRAME)
        rc_warn(notes,
                "The timing is no standard mode, and no whole frame came to be measured: add \"size\" to "
                "\"video\", and \"back_porch\" if it has no \"enable\".");
    else if (dry_run->result == RC_DRY_RUN_STILL)
        rc_warn(notes, "No lines came in a dry run. Check \"clock\", \"reset\" and \"inputs\".");
    else if (dry_run->result == RC_DRY_RUN_UNKNOWN)
        rc_warn(notes, "The syncs were unknown (X) in a dry run. \"rendercli sim\" names the registers "
                       "that need a reset or an \"initial\" value.");
}

rc_status rc_tune_bench(const rc_init_request *request, cJSON *root, rc_init_outcome *outcome, rc_error *err)
{
    rc_dry_run dry_run;
    if (try_bench(request, root, outcome, &dry_run, err) == RC_OK) {
        if (!has_lines(&dry_run))
            try_other_reset_level(request, root, outcome, &dry_run);
        if (!has_lines(&dry_run) && outcome->simulator == RC_ICARUS &&
            request->simulator == RC_BOTH_SIMULATORS)
            try_verilator(request, root, outcome, &dry_run);
        apply(&dry_run, root, &request->notes);
    } else {
        rc_warn(&request->notes, "A dry run failed: %s", err->message);
    }
    return rc_progress_cancelled(&request->progress) ? rc_interrupted(err) : RC_OK;
}
