/* rendercli diff */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/file.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/compare/files.h"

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
    RC_TRY(rc_files_pair(arena, expected, actual, given->given & FLAG_RECURSIVE, inputs, pairs, err));
    if (pairs->count)
        return RC_OK;
    warn_of_skipped(pairs, &console_warnings);
    return rc_bad_input(err, "%s: no PNG files here or in %s, so there is nothing to compare", expected,
                        actual);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_file_pairs pairs;
    rc_case *item;
    const double started = rc_wall_seconds();
    rc_input_files *inputs;
    RC_TRY(rc_input_files_create(arena, &inputs, err));
    RC_TRY(pair_files(arena, given, inputs, &pairs, err));
    if (given->output)
        RC_TRY(open_output(arena, given, &pairs, err));
    RC_TRY(report_open(arena, given, "diff", given->output, &item, err));
    for (int i = 0; i < REPORT_FILES; i++)
        if (report_file(given, i))
            RC_TRY(rc_input_files_guard(inputs, report_file(given, i), err));
    const rc_warnings *warnings = rc_results_rules(item->results)->warnings;
    warn_of_skipped(&pairs, warnings ? warnings : &console_warnings);

    rc_files_take_shard(&pairs, given->shard);
    if (!pairs.count)
        console_say("shard %d/%d has no frames", given->shard.number, given->shard.count);
    const rc_progress progress = console_progress(0);
    const rc_status status = rc_files_compare(arena, &pairs, item->results, given->jobs, &progress, err);
    item->seconds = rc_wall_seconds() - started;
    return status == RC_OK ? report_close(given, item, err) : report_failure(item, status, err);
}

const command diff_command = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .summary = "Compare two PNG or APNG files, or two folders of them, pixel by pixel.",
    .examples = "  rendercli diff golden/ out/\n"
                "  rendercli diff golden/ out/ --html report.html --junit report.xml\n"
                "  rendercli diff a.png b.png --tolerance 1 --max-pixels 20 -o difference.png\n",
    .output_help = "a folder for pictures of the differences, or one .png for one pair",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAG_OUTPUT | FLAG_RECURSIVE | FLAG_SHARD | FLAGS_OF_REPORTS,
    .run = run,
};
