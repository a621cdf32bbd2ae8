#include "core/sim/draft/tuning.h"

#include "core/sim/draft/trial.h"

/* Reading a bench fills in its defaults, so a copy is read. Freeing the arena ends the simulator. */
static rc_status try_bench(const rc_draft *draft, const cJSON *root, const rc_draft_outcome *outcome,
                           rc_trial *out, rc_error *err)
{
    rc_arena arena = {0};
    rc_json file;
    rc_bench bench;
    char *text = cJSON_PrintUnformatted(root);
    if (!text)
        return rc_out_of_memory(err);
    rc_status status = rc_json_parse(&arena, outcome->path, text, &file, err);
    if (status == RC_OK)
        status = rc_bench_from_json(&arena, &file, &bench, err);
    if (status == RC_OK)
        status = rc_trial_run(&arena, &bench, outcome->simulator, &draft->progress, out, err);
    rc_arena_free(&arena);
    cJSON_free(text);
    return status;
}

static bool has_lines(const rc_trial *trial)
{
    return trial->result != RC_TRIAL_STILL && trial->result != RC_TRIAL_UNKNOWN;
}

/* Leaves `trial` alone unless the changed bench does better. */
static bool retry(const rc_draft *draft, const cJSON *root, const rc_draft_outcome *outcome, rc_trial *trial)
{
    rc_trial again;
    rc_error ignored;
    if (try_bench(draft, root, outcome, &again, &ignored) != RC_OK || !has_lines(&again))
        return false;
    *trial = again;
    return true;
}

static void try_other_reset_level(const rc_draft *draft, cJSON *root, const rc_draft_outcome *outcome,
                                  rc_trial *trial)
{
    const cJSON *reset = rc_json_get(root, "reset");
    cJSON *active = rc_json_get(reset, "active");
    if (!active)
        return;
    cJSON_SetNumberHelper(active, !active->valueint);
    if (retry(draft, root, outcome, trial))
        rc_warn(&draft->notes, "The design runs only if %s is active %s, so the bench says that.",
                rc_json_text(reset, "port"), active->valueint ? "high" : "low");
    else
        cJSON_SetNumberHelper(active, !active->valueint);
}

static void try_verilator(const rc_draft *draft, const cJSON *root, rc_draft_outcome *outcome,
                          rc_trial *trial)
{
    outcome->simulator = RC_VERILATOR;
    if (retry(draft, root, outcome, trial))
        rc_warn(&draft->notes, "Lines come only under Verilator, which starts registers at 0. One probably "
                               "has no reset; \"rendercli sim\" under Icarus looks for it.");
    else
        outcome->simulator = RC_ICARUS;
}

static cJSON *video_of(cJSON *root)
{
    cJSON *video = rc_json_get(root, "video");
    return video ? video : cJSON_AddObjectToObject(root, "video");
}

static void set_size(const rc_trial *trial, cJSON *video, const rc_warnings *notes)
{
    cJSON_AddItemToObject(video, "size", cJSON_CreateIntArray(trial->size, 2));
    if (trial->back_porch[0] < 0)
        return;
    cJSON_AddItemToObject(video, "back_porch", cJSON_CreateIntArray(trial->back_porch, 2));
    rc_warn(notes,
            "The timing is no standard mode, so the picture is all that lies between the syncs. To cut "
            "off its borders, raise \"back_porch\" and lower \"size\"; \"rendercli sim\" prints where "
            "the colour is.");
}

static void apply(const rc_trial *trial, cJSON *root, const rc_warnings *notes)
{
    if (trial->clocks_per_pixel > 1)
        cJSON_AddNumberToObject(video_of(root), "clocks_per_pixel", trial->clocks_per_pixel);
    if (trial->result == RC_TRIAL_MEASURED)
        set_size(trial, video_of(root), notes);
    else if (trial->result == RC_TRIAL_NO_FRAME)
        rc_warn(notes,
                "The timing is no standard mode, and no whole frame came to be measured: add \"size\" to "
                "\"video\", and \"back_porch\" if it has no \"enable\".");
    else if (trial->result == RC_TRIAL_STILL)
        rc_warn(notes, "No lines came in a short trial. Check \"clock\", \"reset\" and \"inputs\".");
    else if (trial->result == RC_TRIAL_UNKNOWN)
        rc_warn(notes, "The syncs were unknown (X) in a short trial. \"rendercli sim\" names the registers "
                       "that need a reset or an \"initial\" value.");
}

rc_status rc_tune_draft(const rc_draft *draft, cJSON *root, rc_draft_outcome *outcome, rc_error *err)
{
    rc_trial trial;
    if (try_bench(draft, root, outcome, &trial, err) == RC_OK) {
        if (!has_lines(&trial))
            try_other_reset_level(draft, root, outcome, &trial);
        if (!has_lines(&trial) && outcome->simulator == RC_ICARUS && draft->simulator == RC_BOTH_SIMULATORS)
            try_verilator(draft, root, outcome, &trial);
        apply(&trial, root, &draft->notes);
    } else {
        rc_warn(&draft->notes, "A short trial failed: %s", err->message);
    }
    return rc_progress_cancelled(&draft->progress) ? rc_interrupted(err) : RC_OK;
}
