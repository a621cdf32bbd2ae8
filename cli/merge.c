/* rendercli merge */
#include "core/report/merge.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/path.h"
#include "core/base/utf8.h"

#include <limits.h>

static rc_status guard_inputs(const options *given, rc_error *err)
{
    for (int i = 0; i < REPORT_FILES; i++)
        for (int input = 0; report_file(given, i) && input < given->operand_count; input++)
            if (rc_path_same_file(report_file(given, i), given->operands[input]))
                return rc_bad_input(err, "%s: this is one of the reports to merge; write somewhere else",
                                    report_file(given, i));
    return RC_OK;
}

static rc_text prefix_of(const rc_digest *digest, const rc_entry *entry)
{
    rc_text prefix = {""};
    if (rc_plan_has_cases(&digest->plan))
        rc_text_append(&prefix, "%s (%s): ", entry->name, entry->run);
    return prefix;
}

static void say_frames(const char *prefix, const rc_entry *entry, int *counts, int *lines)
{
    for (const cJSON *frame = rc_entry_frames(entry)->child; frame; frame = frame->next) {
        counts[rc_json_word(frame, "status", rc_frame_status_words)]++;
        if (!rc_frame_fails(frame))
            continue;
        rc_text text = {""}, line;
        rc_text_append(&text, "%s%s: %s", prefix, rc_json_text(frame, "name"), rc_frame_message(frame));
        rc_utf8_repair(text.text, true, line.text, sizeof line.text);
        report_say_line(lines, line.text);
    }
}

/* Returns the number of frames. */
static int say_results(const rc_digest *digest)
{
    int counts[RC_FRAME_STATUSES] = {0}, cases[RC_ENVIRONMENT_ERROR + 1] = {0}, lines = 0, frames = 0;
    for (size_t i = 0; i < digest->entries.count; i++) {
        const rc_entry *entry = &digest->entries.items[i];
        const rc_text prefix = prefix_of(digest, entry);
        const cJSON *differences = rc_json_get(rc_json_get(entry->details, "timing"), "differences");
        say_frames(prefix.text, entry, counts, &lines);
        for (const cJSON *item = differences ? differences->child : NULL; item; item = item->next)
            if (cJSON_IsString(item) && !entry->message)
                console_say("%smismatch: %s", prefix.text, item->valuestring);
        if (entry->message)
            console_say("%s%s", prefix.text, entry->message);
        cases[entry->status]++;
        frames += cJSON_GetArraySize(rc_entry_frames(entry));
    }
    if (rc_plan_has_cases(&digest->plan))
        console_say("%zu test%s: %d passed, %d failed, %d could not run", digest->entries.count,
                    plural((long)digest->entries.count), cases[RC_OK], cases[RC_MISMATCH],
                    cases[RC_BAD_INPUT] + cases[RC_ENVIRONMENT_ERROR]);
    else if (frames && rc_digest_status(digest) <= RC_MISMATCH)
        report_say_closing_line(counts, digest->plan.tolerance, digest->plan.max_pixels);
    return frames;
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_digest digest;
    RC_TRY(report_prepare_files(given, err));
    RC_TRY(guard_inputs(given, err));
    RC_TRY(rc_reports_merge(arena, given->operands, given->operand_count, &digest, err));
    if (say_results(&digest) == 0 && rc_digest_status(&digest) == RC_OK)
        return rc_bad_input(err, "%s: no report has a frame, so nothing was compared", given->operands[0]);
    digest.plan.files = (rc_report_files){given->json, given->junit, given->html};
    console_progress(0); /* a signal then waits until the files are whole */
    RC_TRY(rc_digest_write(arena, &digest, err));
    return rc_digest_status(&digest);
}

const command merge_command = {
    .name = "merge",
    .operands = "REPORT.json...",
    .summary = "Make one report of the shards of a diff, sim or test, with the exit status of the whole.",
    .examples = "  rendercli merge shards/*.json --html report.html --junit report.xml\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .flags = FLAG_JSON | FLAG_JUNIT | FLAG_HTML,
    .run = run,
};
