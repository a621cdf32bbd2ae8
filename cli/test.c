/* rendercli test */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "cli/report_commands.h"
#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/suite/runner.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { LOG_SECONDS = 30, MAX_FRAME_LINES = 5 };

typedef struct totals {
    const options *given;
    int passed, failed, broken;
    int frames, written, removed, stale;
} totals;

static void say_indented(const char *label, const char *text)
{
    rc_text prefix = {""};
    rc_text_append(&prefix, "  %s: ", label);
    console_say_lines(prefix.text, text);
}

static void say_test(const rc_test *test, const char *said_already)
{
    const rc_frame_result *frames = rc_results_frames(test->results);
    for (int i = 0, shown = 0; i < rc_results_count(test->results) && shown < MAX_FRAME_LINES; i++) {
        if (frames[i].status == RC_FRAME_MATCH)
            continue;
        const rc_text line = rc_frame_result_line(&frames[i]);
        say_indented(test->run, line.text);
        shown++;
    }
    if (rc_results_failures(test->results) > MAX_FRAME_LINES)
        console_say("  %s: and %d more; --json FILE lists them all", test->run,
                    rc_results_failures(test->results) - MAX_FRAME_LINES);
    if (test->message && !(said_already && strcmp(test->message, said_already) == 0))
        say_indented(test->run, test->message);
    const char *reason = rc_test_verdict(test).reason;
    if (reason)
        say_indented(test->run, reason);
}

static int64_t count_ignored(const rc_case_outcome *outcome)
{
    int64_t count = 0;
    for (int test = 0; test < outcome->test_count; test++) {
        rc_results *results = outcome->tests[test]->results;
        const rc_frame_result *frames = rc_results_frames(results);
        for (int i = 0; i < rc_results_count(results); i++)
            count += frames[i].ignored;
    }
    return count;
}

static void say_headline(const rc_case_outcome *outcome, rc_status status)
{
    rc_text line = {""};
    rc_text_append(&line, "%-8s%s",
                   status > RC_MISMATCH                   ? "ERROR"
                   : status == RC_MISMATCH                ? "FAIL"
                   : outcome->written || outcome->removed ? "updated"
                                                          : "ok",
                   outcome->name ? outcome->name : "goldens of no case");
    if (outcome->frames)
        rc_text_append(&line, ": %d frame%s", outcome->frames, plural(outcome->frames));
    for (int i = 0; outcome->frames && i < outcome->test_count; i++)
        if (strcmp(outcome->tests[i]->run, "goldens") != 0)
            rc_text_append(&line, "%s%s", i ? " and " : " by ", outcome->tests[i]->run);
    const rc_compare_rules *rules = rc_results_rules(outcome->tests[0]->results);
    if (rules->tolerance || rules->max_pixels)
        rc_text_append(&line, " (tolerance %d, max_pixels %d)", rules->tolerance, rules->max_pixels);
    if (rules->bits.channels[0])
        rc_text_append(&line, " (bits %s)", rc_compared_bits_text(rules->bits).text);
    const int64_t ignored = count_ignored(outcome);
    if (ignored)
        rc_text_append(&line, ", %" PRId64 " pixel%s left out", ignored, plural((long)ignored));
    if (outcome->written)
        rc_text_append(&line, ", %d written", outcome->written);
    if (outcome->removed)
        rc_text_append(&line, ", %d removed", outcome->removed);
    console_say("%s", line.text);
}

static void say_warnings(const rc_case_outcome *outcome)
{
    for (int test = 0; test < outcome->test_count; test++) {
        const rc_strings *warnings = rc_warning_list_items(outcome->tests[test]->warnings);
        for (size_t i = 0; i < warnings->count; i++)
            if (test == 0 || !rc_warning_list_has(outcome->tests[0]->warnings, warnings->items[i]))
                say_indented("warning", warnings->items[i]);
    }
}

static void append_update_command(void *context, const rc_suite_case *suite_case, rc_text *text)
{
    report_commands_append_update(((const totals *)context)->given, suite_case, text);
}

static void say_outcome(void *context, const rc_case_outcome *outcome)
{
    totals *total = context;
    rc_status status = RC_OK;
    for (int i = 0; i < outcome->test_count; i++)
        status = RC_MAX(status, rc_test_verdict(outcome->tests[i]).status);
    say_headline(outcome, status);
    if (outcome->skipped_power_up)
        say_indented("note",
                     "\"power_up\" is for Verilator; this simulator ran once, from unknown (X) values");
    say_warnings(outcome);
    for (int i = 0; i < outcome->test_count; i++)
        say_test(outcome->tests[i], i ? outcome->tests[i - 1]->message : NULL);

    if (!outcome->name)
        total->stale += rc_results_failures(outcome->tests[0]->results);
    else
        ++*(status == RC_OK ? &total->passed : status == RC_MISMATCH ? &total->failed : &total->broken);
    total->frames += outcome->frames;
    total->written += outcome->written;
    total->removed += outcome->removed;
}

static void say_totals(const totals *total, const rc_report_record *record, double seconds)
{
    const options *given = total->given;
    const int cases = total->passed + total->failed + total->broken;
    rc_text line = {""};
    if (given->shard.count)
        rc_text_append(&line, "shard %d/%d: ", given->shard.number, given->shard.count);
    rc_text_append(&line, "%d case%s: %d passed, %d failed", cases, plural(cases), total->passed,
                   total->failed);
    if (total->broken)
        rc_text_append(&line, ", %d could not run", total->broken);
    if (total->stale)
        rc_text_append(&line, "; %d golden%s of no case", total->stale, plural(total->stale));
    if (given->given & FLAG_UPDATE)
        rc_text_append(&line, "; %d golden%s written, %d removed", total->written, plural(total->written),
                       total->removed);
    report_append_counts(record, &line);
    console_say("%s; %d frame%s in %.2f s", line.text, total->frames, plural(total->frames), seconds);
    if (record->reason)
        console_say("%s", record->reason);
}

static rc_status load(rc_arena *arena, const options *given, rc_suite *suite, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_json_read(arena, given->operands[0], &file, err));
    if (!rc_json_is_suite(&file))
        return rc_bad_input(
            err, "%s: has no \"cases\", so it is no suite; rendercli init DIR writes an example", file.path);
    RC_TRY(rc_suite_from_json(arena, &file, suite, err));
    rc_suite_override(suite, given->bits, given->raw);
    RC_TRY(rc_suite_pick(suite, given->operands + 1, given->operand_count - 1, err));
    RC_TRY(rc_input_files_add(given->scene.files, file.path, err));
    bool simulates = false, runs_a_core = false;
    for (const rc_suite_case *item = suite->cases; item < suite->cases + suite->count; item++) {
        RC_TRY(rc_input_files_add(given->scene.files, item->scene ? item->scene : item->bench, err));
        simulates = simulates || (item->picked && item->simulates);
        runs_a_core = runs_a_core || (item->picked && item->scene && item->simulates);
    }
    if (given->given & FLAG_SIMULATOR && !simulates)
        rc_warn(&console_warnings, "%s: --simulator has no effect, as no case's \"run\" has \"sim\"",
                file.path);
    if (given->scene.rtl && !runs_a_core)
        return rc_bad_input(err, "%s: --rtl would go untested, as no scene's \"run\" has \"sim\"", file.path);
    return RC_OK;
}

/* Links may lead OUT/NAME/RUN/ to the goldens of this case or of another. */
static bool leads_to_goldens(const char *folder, const char *run, const rc_suite *suite, const char *name)
{
    char pictures[PATH_MAX], above[PATH_MAX], own[PATH_MAX];
    snprintf(pictures, sizeof pictures, "%s/%s", folder, run);
    snprintf(above, sizeof above, "%s/%s/..", folder, run);
    snprintf(own, sizeof own, "%s/%s", suite->golden, name);
    return rc_path_same_file(above, suite->golden) || rc_path_same_file(pictures, own);
}

/* Pictures go to OUT/NAME/RUN/, which is a case's golden folder if OUT/NAME is the golden folder. */
static rc_status open_differences(rc_arena *arena, const char *output, const rc_suite *suite, rc_error *err)
{
    if (strcmp(output, "-") == 0 || report_is_one_picture(output) || rc_path_ends_with(output, ".apng"))
        return rc_bad_input(err, "-o %s: the difference pictures of a suite go to a folder", output);
    const char *folder;
    RC_TRY(rc_path_join(arena, output, "", &folder, err));
    RC_TRY(rc_make_parents(folder, err));
    bool clashes = rc_path_same_file(output, suite->golden);
    for (int i = 0; i < suite->count; i++) {
        RC_TRY(rc_path_join(arena, output, suite->cases[i].name, &folder, err));
        clashes = clashes || rc_path_same_file(folder, suite->golden) ||
                  leads_to_goldens(folder, "render", suite, suite->cases[i].name) ||
                  leads_to_goldens(folder, "sim", suite, suite->cases[i].name);
    }
    return clashes ? rc_bad_input(err, "-o %s: would put pictures among the goldens; write somewhere else",
                                  output)
                   : RC_OK;
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    const double started = rc_wall_seconds();
    rc_suite suite;
    RC_TRY(load(arena, given, &suite, err));
    totals total = {.given = given};
    rc_suite_request request = {
        .suite = &suite,
        .scene = given->scene,
        .simulator = given->given & FLAG_SIMULATOR ? given->simulator : RC_AS_THE_CASE_SAYS,
        .tolerance = given->given & FLAG_TOLERANCE ? given->tolerance : RC_AS_THE_CASE_SAYS,
        .max_pixels = given->given & FLAG_MAX_PIXELS ? given->max_pixels : RC_AS_THE_CASE_SAYS,
        .regions = &given->regions,
        .timeout = given->timeout,
        .update = given->given & FLAG_UPDATE,
        .shard = given->shard,
        .jobs = given->jobs,
        .differences = given->output,
        .on_case_done = say_outcome,
        .append_update_command = append_update_command,
        .context = &total,
    };
    RC_TRY(report_start(arena, given, "test", &request.report, err));
    if (given->output)
        RC_TRY(open_differences(arena, given->output, &suite, err));
    request.progress = console_progress(LOG_SECONDS);
    const rc_status status = rc_suite_run(arena, &request, err);
    if (status != RC_OK && console_is_interrupted())
        report_interruption(arena, given, "test", request.report);
    RC_TRY(status);
    rc_report_record record;
    RC_TRY(rc_report_finish(request.report, &record, err));
    say_totals(&total, &record, rc_wall_seconds() - started);
    RC_TRY(report_commands_add(arena, given, &suite, &record, err));
    return report_write(arena, given, &record, err);
}

const command test_command = {
    .name = "test",
    .operands = "SUITE [CASE...]",
    .summary = "Run a suite's cases against their goldens, by C model and by HDL.",
    .examples = "  rendercli test suite.json\n"
                "  rendercli test suite.json maze demo --update\n"
                "  rendercli test suite.json --shard 2/4 --junit report.xml --html report.html\n",
    .output_help = "a folder for pictures of the differences",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .flags = FLAG_UPDATE | FLAG_SET | FLAG_OUTPUT | FLAG_SHARD | FLAG_SIMULATOR | FLAG_RTL | FLAG_TIMEOUT |
             FLAGS_OF_REPORTS | FLAGS_OF_REGIONS | FLAGS_OF_PICTURES | FLAG_WATCH,
    .run = run,
};
