/* rendercli diff */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/report.h"
#include "core/base/file.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/compare/files.h"

#include <string.h>

static rc_status open_output(rc_arena *arena, const char *output, const rc_file_pairs *pairs, rc_error *err)
{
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
    return rc_files_guard(pairs, output, err);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_file_pairs pairs;
    rc_case *item;
    const double started = rc_wall_seconds();
    RC_TRY(rc_files_pair(arena, given->operands[0], given->operands[1], &pairs, err));
    if (given->output)
        RC_TRY(open_output(arena, given->output, &pairs, err));
    RC_TRY(report_open(arena, given, "diff", given->output, &item, err));
    for (int i = 0; i < REPORT_FILES; i++)
        if (report_file(given, i))
            RC_TRY(rc_files_guard(&pairs, report_file(given, i), err));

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
    .summary = "Compare two PNG files, or two folders of them, pixel by pixel.",
    .examples = "  rendercli diff golden/ out/\n"
                "  rendercli diff golden/ out/ --html report.html --junit report.xml\n"
                "  rendercli diff a.png b.png --tolerance 1 --max-pixels 20 -o difference.png\n",
    .output_help = "a folder for pictures of the differences, or one .png for one pair",
    .min_operands = 2,
    .max_operands = 2,
    .flags = FLAG_OUTPUT | FLAG_SHARD | FLAGS_OF_REPORTS,
    .run = run,
};
