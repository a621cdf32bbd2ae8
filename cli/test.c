/* rendercli test */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/suite/testing.h"

#include <limits.h>
#include <string.h>

enum { LOG_SECONDS = 30, MAX_FRAME_LINES = 5 };

typedef struct score {
    bool update;
    int passed, failed, broken;
    int frames, written, removed, stale;
} score;

static void say_indented(const char *label, const char *text)
{
    for (const char *end; *text; text = end + (*end != 0)) {
        end = strchrnul(text, '\n');
        console_say("  %s: %.*s", label, (int)(end - text), text);
    }
}

static void say_part(const rc_case *part, const char *said_already)
{
    const rc_frame_result *frames = rc_results_frames(part->results);
    for (int i = 0, shown = 0; i < rc_results_count(part->results) && shown < MAX_FRAME_LINES; i++) {
        if (frames[i].status == RC_FRAME_MATCH)
            continue;
        const rc_text line = rc_frame_result_line(&frames[i]);
        say_indented(part->run, line.text);
        shown++;
    }
    if (rc_results_failures(part->results) > MAX_FRAME_LINES)
        console_say("  %s: and %d more; --json FILE lists them all", part->run,
                    rc_results_failures(part->results) - MAX_FRAME_LINES);
    if (part->message && !(said_already && strcmp(part->message, said_already) == 0))
        say_indented(part->run, part->message);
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
    for (int i = 0; outcome->frames && i < outcome->part_count; i++)
        if (strcmp(outcome->parts[i]->run, "goldens") != 0)
            rc_text_append(&line, "%s%s", i ? " and " : " by ", outcome->parts[i]->run);
    if (outcome->written)
        rc_text_append(&line, ", %d written", outcome->written);
    if (outcome->removed)
        rc_text_append(&line, ", %d removed", outcome->removed);
    console_say("%s", line.text);
}

static void say_outcome(void *context, const rc_case_outcome *outcome)
{
    score *total = context;
    rc_status status = RC_OK;
    for (int i = 0; i < outcome->part_count; i++)
        status = RC_MAX(status, rc_case_status(outcome->parts[i]));
    say_headline(outcome, status);
    for (size_t i = 0; i < outcome->warnings.count; i++)
        say_indented("warning", outcome->warnings.items[i]);
    for (int i = 0; i < outcome->part_count; i++)
        say_part(outcome->parts[i], i ? outcome->parts[i - 1]->message : NULL);

    if (!outcome->name)
        total->stale += rc_results_failures(outcome->parts[0]->results);
    else
        ++*(status == RC_OK ? &total->passed : status == RC_MISMATCH ? &total->failed : &total->broken);
    total->frames += outcome->frames;
    total->written += outcome->written;
    total->removed += outcome->removed;
}

static void say_score(const options *given, const score *total, double seconds)
{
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
    if (total->update)
        rc_text_append(&line, "; %d golden%s written, %d removed", total->written, plural(total->written),
                       total->removed);
    console_say("%s; %d frame%s in %.2f s", line.text, total->frames, plural(total->frames), seconds);
}

static rc_status load(rc_arena *arena, const options *given, rc_suite *suite, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_json_read(arena, given->operands[0], &file, err));
    if (!rc_json_is_suite(&file))
        return rc_bad_input(
            err, "%s: has no \"cases\", so it is no suite; rendercli init DIR writes an example", file.path);
    RC_TRY(rc_suite_from_json(arena, &file, suite, err));
    RC_TRY(rc_suite_pick(suite, given->operands + 1, given->operand_count - 1, err));
    bool runs_a_core = false;
    for (const rc_suite_case *one = suite->cases; one < suite->cases + suite->count; one++)
        runs_a_core = runs_a_core || (one->picked && one->scene && one->simulates);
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

/* The run guards the files that it loads. These are the rest. */
static rc_status guard_report(const char *path, const rc_suite *suite, rc_error *err)
{
    bool clashes = rc_path_same_file(path, suite->file.path);
    for (const rc_suite_case *one = suite->cases; one < suite->cases + suite->count; one++)
        clashes = clashes || rc_path_same_file(path, one->scene ? one->scene : one->bench);
    return clashes ? rc_bad_input(err, "%s: a report cannot replace an input; write somewhere else", path)
                   : RC_OK;
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    const double started = rc_wall_seconds();
    rc_suite suite;
    RC_TRY(load(arena, given, &suite, err));
    score total = {.update = given->given & FLAG_UPDATE};
    rc_testing testing = {
        .suite = &suite,
        .scene = given->scene,
        .simulator = given->given & FLAG_SIMULATOR ? given->simulator : RC_AS_THE_CASE_SAYS,
        .tolerance = given->given & FLAG_TOLERANCE ? given->tolerance : RC_AS_THE_CASE_SAYS,
        .max_pixels = given->given & FLAG_MAX_PIXELS ? given->max_pixels : RC_AS_THE_CASE_SAYS,
        .timeout = given->timeout,
        .update = total.update,
        .shard = given->shard,
        .jobs = given->jobs,
        .differences = given->output,
        .tell = say_outcome,
        .context = &total,
    };
    RC_TRY(report_start(arena, given, "test", &testing.report, err));
    for (int i = 0, count = 0; i < REPORT_FILES; i++)
        if (report_file(given, i)) {
            RC_TRY(guard_report(report_file(given, i), &suite, err));
            testing.other_outputs[count++] = report_file(given, i);
        }
    if (given->output)
        RC_TRY(open_differences(arena, given->output, &suite, err));
    testing.progress = console_progress(LOG_SECONDS);
    RC_TRY(rc_testing_run(arena, &testing, err));
    say_score(given, &total, rc_wall_seconds() - started);
    RC_TRY(rc_report_write(testing.report, err));
    err->message[0] = 0; /* each case has said its own */
    return rc_report_status(testing.report);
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
    .flags =
        FLAG_UPDATE | FLAG_OUTPUT | FLAG_SHARD | FLAG_SIMULATOR | FLAG_RTL | FLAG_TIMEOUT | FLAGS_OF_REPORTS,
    .run = run,
};
