/* rendercli merge */
#include "core/report/merge.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/utf8.h"

#include <limits.h>

static void say_failing_frames(const char *prefix, const rc_test_record *test, int *lines)
{
    for (const cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next) {
        if (!rc_frame_fails(frame))
            continue;
        rc_text text = {""}, line;
        rc_text_append(&text, "%s%s: %s", prefix, rc_json_text(frame, "name"), rc_frame_message(frame));
        rc_utf8_repair(text.text, true, line.text, sizeof line.text);
        report_say_line(lines, line.text);
    }
}

static void say_results(const rc_report_record *record)
{
    const rc_strings *warnings = rc_warning_list_items(record->all_warnings);
    for (size_t i = 0; i < warnings->count; i++)
        if (!rc_warning_list_has(console_warning_list(), warnings->items[i]))
            console_say("warning: %s", warnings->items[i]);
    int lines = 0, tests[RC_ENVIRONMENT_ERROR + 1] = {0};
    if (!rc_report_is_of_suite(&record->settings)) {
        say_failing_frames("", record->tests.items, &lines);
        report_say_closing_lines(record);
        return;
    }
    for (size_t i = 0; i < record->tests.count; i++) {
        const rc_test_record *test = &record->tests.items[i];
        rc_text prefix = {""};
        rc_text_append(&prefix, "%s (%s): ", test->name, test->run);
        say_failing_frames(prefix.text, test, &lines);
        if (test->message)
            console_say_lines(prefix.text, test->message);
        tests[test->status]++;
    }
    rc_text line = {""};
    rc_text_append(&line, "%zu test%s: %d passed, %d failed, %d could not run", record->tests.count,
                   plural((long)record->tests.count), tests[RC_OK], tests[RC_MISMATCH],
                   tests[RC_BAD_INPUT] + tests[RC_ENVIRONMENT_ERROR]);
    report_append_counts(record, &line);
    console_say("%s", line.text);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_report_record record;
    for (int i = 0; i < given->operand_count; i++)
        RC_TRY(rc_input_files_add(given->scene.files, given->operands[i], err));
    RC_TRY(report_files_prepare(given, err));
    RC_TRY(rc_reports_merge(arena, given->operands, given->operand_count, &record, err));
    rc_warning_list_add_all(record.warnings, console_warning_list());
    record.settings.strict = record.settings.strict || given->given & FLAG_STRICT;
    RC_TRY(rc_report_record_decide(arena, &record, err));
    if (record.status == RC_OK && record.total.counts[RC_FRAMES_MADE] == 0)
        return rc_bad_input(err, "%s: no report has a frame, so nothing was compared", given->operands[0]);
    say_results(&record);
    return report_write(arena, given, &record, err);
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
