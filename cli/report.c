#include "cli/report.h"

#include "cli/console.h"
#include "core/base/file.h"
#include "core/base/path.h"

enum { MAX_LINES = 100 };

static void say_line(void *context, const char *line)
{
    int *lines = context;
    if (++*lines <= MAX_LINES)
        console_say("%s", line);
    else if (*lines == MAX_LINES + 1)
        console_say("more frames fail than these %d; --json FILE lists them all", MAX_LINES);
}

bool report_is_one_picture(const char *differences)
{
    return differences && rc_path_ends_with(differences, ".png") && !rc_path_is_folder(differences);
}

rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err)
{
    const rc_report_plan plan = {command, given->operands[0], .tolerance = given->tolerance,
                                 .max_pixels = given->max_pixels,
                                 .files = {given->json, given->junit, given->html}};
    return rc_report_create(arena, &plan, out, err);
}

rc_status report_open(rc_arena *arena, const options *given, const char *differences, rc_tally **out,
                      rc_error *err)
{
    if (given->json)
        RC_TRY(rc_make_parents(given->json, err)); /* fails now, not after a long run */
    int *lines;
    RC_NEW(arena, lines, 1, err);
    const bool one_picture = report_is_one_picture(differences);
    const rc_tally_rules rules = {
        .tolerance = given->tolerance,
        .max_pixels = given->max_pixels,
        .difference_folder = one_picture ? NULL : differences,
        .difference_file = one_picture ? differences : NULL,
        .say = say_line,
        .context = lines,
    };
    return rc_tally_create(arena, &rules, out, err);
}

static void say_closing_line(const options *given, const rc_tally *tally)
{
    static const char *const KINDS[RC_VERDICTS] = {NULL, "with differing pixels", "of another size",
                                                   "missing", "extra"};
    const int count = rc_tally_count(tally), failures = rc_tally_failures(tally);
    char detail[256] = "", *end = detail;
    for (rc_verdict verdict = RC_FRAME_MISMATCH; verdict < RC_VERDICTS; verdict++)
        if (rc_tally_count_of(tally, verdict))
            end += sprintf(end, "%s %d %s", end == detail ? ":" : ",", rc_tally_count_of(tally, verdict),
                           KINDS[verdict]);
    if (given->tolerance || given->max_pixels)
        sprintf(end, " (--tolerance %d, --max-pixels %d)", given->tolerance, given->max_pixels);
    else if (!failures)
        sprintf(end, ": 0 pixels differ");

    if (failures)
        console_say("mismatch in %d of %d frame%s%s", failures, count, plural(count), detail);
    else
        console_say("%d %s%s", count, count == 1 ? "frame matches" : "frames match", detail);
}

rc_status report_close(const options *given, rc_tally *tally, rc_error *err)
{
    if (rc_tally_count(tally) == 0)
        return rc_bad_input(err, "%s: no frames, so there is nothing to compare", given->operands[0]);
    say_closing_line(given, tally);
    if (given->json)
        RC_TRY(rc_tally_write_json(tally, given->json, err));
    return rc_tally_failures(tally) ? RC_MISMATCH : RC_OK;
}
