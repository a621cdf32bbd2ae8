#include "core/sim/init/retry.h"

#include <string.h>

typedef struct attempt {
    rc_draft *draft;
    rc_dry_run_meter *meter;
    rc_measurement *result;
    const rc_init_notes *notes;
} attempt;

/* Leaves the result alone unless the changed bench does better. */
static bool helps(const attempt *a)
{
    rc_measurement again;
    if (rc_draft_measure(a->draft, a->meter, &again, &(rc_error){""}) != RC_OK || !again.alive)
        return false;
    *a->result = again;
    return true;
}

/* For a signal that has the name of a job which it does not do. */
static void try_without(const attempt *a, const char *part, const char *key)
{
    cJSON *object = rc_json_get(a->draft->root, part);
    cJSON *signal = cJSON_DetachItemFromObjectCaseSensitive(object, key);
    if (signal && helps(a)) {
        rc_note_risky_guess(a->notes, object, "Nothing comes with %s as \"%s\", so that is left out.",
                            signal->valuestring, key);
        cJSON_Delete(signal);
    } else if (signal) {
        cJSON_AddItemToObject(object, key, signal);
    }
}

static void try_other_level(const attempt *a, const cJSON *reset)
{
    cJSON *active = rc_json_get(reset, "active");
    if (!active)
        return;
    cJSON_SetNumberHelper(active, !active->valueint);
    if (helps(a))
        rc_warn(&a->notes->facts, "The design runs only if %s is active %s, so the bench says that.",
                rc_json_text(reset, "port"), active->valueint ? "high" : "low");
    else
        cJSON_SetNumberHelper(active, !active->valueint);
}

/* Locks are the only inputs that are not ports. Returns the new list of resets, without them in `inputs`. */
static cJSON *move_locks(const rc_draft *draft, cJSON *root)
{
    cJSON *inputs = rc_json_get(root, "inputs"), *old = rc_json_get(root, "reset");
    cJSON *resets = cJSON_IsArray(old) ? cJSON_Duplicate(old, true) : cJSON_CreateArray();
    if (cJSON_IsObject(old))
        cJSON_AddItemToArray(resets, cJSON_Duplicate(old, true));
    for (cJSON *input = inputs ? inputs->child : NULL, *next; input; input = next) {
        const rc_net *port;
        next = input->next;
        if (rc_nets_find(&draft->ports, input->string, strlen(input->string), &port, &(rc_error){""}) ==
            RC_OK)
            continue;
        cJSON *reset = rc_json_add_object(resets);
        cJSON_AddStringToObject(reset, "port", input->string);
        cJSON_AddNumberToObject(reset, "active", 0);
        cJSON_Delete(cJSON_DetachItemViaPointer(inputs, input));
    }
    return resets;
}

/* Many a board's only reset is the time before its PLL locks. */
static void try_locks_as_resets(const attempt *a)
{
    cJSON *root = a->draft->root, *copy = cJSON_Duplicate(root, true);
    rc_set_key(copy, "reset", move_locks(a->draft, copy));
    const bool has_locks = !cJSON_Compare(rc_json_get(root, "inputs"), rc_json_get(copy, "inputs"), true);
    a->draft->root = copy;
    const bool better = rc_json_get(root, "inputs") && has_locks && helps(a);
    a->draft->root = root;
    cJSON_Delete(copy);
    if (!better)
        return;
    cJSON *resets = move_locks(a->draft, root);
    const bool several = cJSON_GetArraySize(resets) > 1;
    rc_set_key(root, "reset", cJSON_Duplicate(several ? resets : resets->child, true));
    cJSON_Delete(resets);
    if (!rc_json_get(root, "inputs")->child)
        cJSON_DeleteItemFromObjectCaseSensitive(root, "inputs");
    rc_warn(&a->notes->facts,
            "The design runs only if the lock is low at first, so that is under \"reset\".");
}

static void try_verilator(const attempt *a, const char *awaited)
{
    a->draft->simulator = RC_VERILATOR;
    if (helps(a))
        rc_warn(&a->notes->guesses,
                "The %s come only under Verilator, which starts registers at 0. One probably has no reset; "
                "\"rendercli sim --simulator icarus\" looks for it.",
                awaited);
    else
        a->draft->simulator = RC_ICARUS;
}

bool rc_measure_with_retries(rc_draft *draft, rc_dry_run_meter *meter, const char *awaited,
                             rc_measurement *out)
{
    const attempt a = {draft, meter, out, &draft->request->notes};
    rc_error err;
    *out = (rc_measurement){0};
    if (!rc_draft_can_run(draft))
        return false;
    if (rc_draft_measure(draft, meter, out, &err) != RC_OK) {
        rc_warn(&a.notes->questions, "A dry run failed: %s", err.message);
        return false;
    }
    if (!out->alive)
        try_locks_as_resets(&a);
    const cJSON *resets = rc_json_get(draft->root, "reset");
    for (const cJSON *reset = cJSON_IsArray(resets) ? resets->child : resets; reset && !out->alive;
         reset = reset == resets ? NULL : reset->next)
        try_other_level(&a, reset);
    if (!out->alive && !out->unknown)
        try_without(&a, "video", "pixel_enable");
    if (!out->alive && draft->simulator == RC_ICARUS && draft->request->simulator == RC_BOTH_SIMULATORS)
        try_verilator(&a, awaited);
    if (out->unselected)
        try_without(&a, "lcd", "select");
    if (!out->alive && out->unknown)
        rc_warn(
            &a.notes->questions,
            "No %s came in a dry run, as their signal was unknown (X). \"rendercli sim\" names the registers "
            "that need a reset or an \"initial\" value.",
            awaited);
    else if (!out->alive)
        rc_warn(&a.notes->questions, "No %s came in a dry run. Check \"clock\", \"reset\" and \"%s\".",
                awaited, draft->request->dump ? "top" : "inputs");
    return out->alive;
}
