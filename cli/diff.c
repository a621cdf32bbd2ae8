/* rendercli diff */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/file.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/compare/files.h"
#include "core/report/run_fingerprint.h"

#include <string.h>

/* Whether the folder `path`, which ends with a slash, lies inside `folder` at any depth. */
static bool is_below(const char *path, const char *folder)
{
    rc_text above = {""};
    rc_text_append(&above, "%s", path);
    for (rc_text here = {""}; rc_path_is_folder(above.text) && !rc_path_same_file(here.text, above.text);) {
        if (rc_path_same_file(above.text, folder))
            return true;
        here = above;
        rc_text_append(&above, "../");
    }
    return false;
}

static rc_status open_output(rc_arena *arena, const options *given, const rc_file_pairs *pairs, rc_error *err)
{
    const char *output = given->output;
    const bool one_picture = report_is_one_picture(output);
    if (strcmp(output, "-") == 0 || rc_path_ends_with(output, ".apng"))
        return rc_bad_input(err, "-o %s: difference pictures go to a folder, or to one .png", output);
    if (one_picture && pairs->count > 1)
        return rc_bad_input(err, "-o %s: one file cannot show the differences of %d frames; name a folder",
                            output, pairs->count);
    /* Folders come first, as a path through a new one, such as new/../golden, may lead to an input. */
    const char *path = output;
    if (!one_picture)
        RC_TRY(rc_path_join(arena, output, "", &path, err));
    RC_TRY(rc_make_parents(path, err));
    RC_TRY(rc_input_files_guard(pairs->inputs, output, err));
    for (int i = 0; given->given & FLAG_RECURSIVE && i < 2; i++)
        if (is_below(path, given->operands[i]))
            return rc_bad_input(
                err, "-o %s: is inside %s, all of which is an input with --recursive; write somewhere else",
                output, given->operands[i]);
    return RC_OK;
}

static void warn_of_skipped(const rc_file_pairs *pairs, const rc_warnings *warnings)
{
    rc_folder_warn_of_skipped(&pairs->expected, "--recursive compares them too", warnings);
    if (!rc_path_same_file(pairs->expected.path, pairs->actual.path))
        rc_folder_warn_of_skipped(&pairs->actual, "--recursive compares them too", warnings);
}

static rc_status pair_files(rc_arena *arena, const options *given, rc_input_files *inputs,
                            rc_file_pairs *pairs, rc_error *err)
{
    const char *expected = given->operands[0], *actual = given->operands[1];
    const rc_file_request request = {expected, actual, given->given & FLAG_RECURSIVE, given->raw};
    RC_TRY(rc_files_pair(arena, &request, inputs, pairs, err));
    if (pairs->count)
        return RC_OK;
    warn_of_skipped(pairs, &console_warnings);
    return rc_bad_input(
        err, "%s: no PNG, PPM, PGM or BMP files here or in %s, %s, so there is nothing to compare", expected,
        actual, given->raw.format ? "and none such as .raw or .hex" : "and no --raw for others");
}

/* Tells the report what all the shards compare, and what they leave out. */
static void describe_run(const rc_file_pairs *pairs, rc_test *test)
{
    rc_report_settings *settings = rc_report_settings_of(test->report);
    settings->frames_of_all_shards = pairs->count;
    test->evidence.counts[RC_FILES_SKIPPED] =
        report_count_skipped(&pairs->expected) + (rc_path_same_file(pairs->expected.path, pairs->actual.path)
                                                      ? 0
                                                      : report_count_skipped(&pairs->actual));
    rc_checksum names = {0};
    for (int i = 0; i < pairs->count; i++) {
        /* A frame counts by its number, however that is padded. */
        const char *name = pairs->items[i].name;
        const int frame = rc_picture_frame(rc_path_name(name));
        rc_checksum_add(&names, name, frame < 0 ? strlen(name) : (size_t)(rc_path_name(name) - name));
        rc_checksum_add(&names, &frame, sizeof frame);
    }
    rc_run_fingerprint_add(settings->fingerprint, "frames", &names);
    report_fingerprint_pictures(test->report, "expected", &pairs->expected,
                                pairs->expected.count == pairs->count);
    report_fingerprint_pictures(test->report, "actual", &pairs->actual, pairs->actual.count == pairs->count);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_file_pairs pairs;
    rc_test *test;
    const double started = rc_wall_seconds();
    RC_TRY(pair_files(arena, given, given->scene.files, &pairs, err));
    if (given->output)
        RC_TRY(open_output(arena, given, &pairs, err));
    RC_TRY(report_open(arena, given, "diff", given->output, &given->regions, &test, err));
    warn_of_skipped(&pairs, &console_warnings);
    describe_run(&pairs, test);

    rc_files_take_shard(&pairs, given->shard);
    if (!pairs.count) {
        console_say("shard %d/%d has no frames", given->shard.number, given->shard.count);
        test->evidence.goal = RC_GOAL_NONE;
    }
    const rc_progress progress = console_progress(0);
    const rc_status status = rc_files_compare(arena, &pairs, test->results, given->jobs, &progress, err);
    /* An animation is one pair, but many frames. */
    test->evidence.counts[RC_FRAMES_REQUESTED] = RC_MAX(pairs.count, rc_results_count(test->results));
    test->seconds = rc_wall_seconds() - started;
    return report_close(arena, given, test, status, err);
}

const command diff_command = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .summary = "Compare two picture files, or two folders of them, pixel by pixel.",
    .examples = "  rendercli diff golden/ out/\n"
                "  rendercli diff golden/ out/ --html report.html --junit report.xml\n"
                "  rendercli diff a.png b.png --tolerance 1 --max-pixels 20 -o difference.png\n"
                "  rendercli diff golden/ out/ --ignore 0,0,640x2 --mask clock.png\n"
                "  rendercli diff golden/ frames.hex --raw 640x480:rgb444 --bits 4\n",
    .output_help = "a folder for pictures of the differences, or one .png for one pair",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAG_OUTPUT | FLAG_RECURSIVE | FLAG_SHARD | FLAGS_OF_REPORTS | FLAGS_OF_REGIONS |
             FLAGS_OF_PICTURES | FLAG_IGNORE_HIDDEN_COLOR,
    .run = run,
};
