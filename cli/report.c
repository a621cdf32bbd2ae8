#include "cli/report.h"

#include "cli/console.h"
#include "cli/guard.h"
#include "core/base/file.h"
#include "core/base/path.h"

#include <limits.h>
#include <string.h>

enum { MAX_LINES = 100 };

void report_say_line(void *lines, const char *line)
{
    const int count = ++*(int *)lines;
    if (count <= MAX_LINES)
        console_say("%s", line);
    else if (count == MAX_LINES + 1)
        console_say("more frames fail than these %d; --json FILE lists them all", MAX_LINES);
}

bool report_is_one_picture(const char *differences)
{
    return differences && rc_path_ends_with(differences, ".png") && !rc_path_is_folder(differences);
}

const char *report_file(const options *given, int index)
{
    const char *const paths[REPORT_FILES] = {given->json, given->junit, given->html};
    return paths[index];
}

/* Neither need exist, but their folders do. */
static bool is_same_place(const char *a, const char *b)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(rc_path_name(b) - b), b);
    return strcmp(rc_path_name(a), rc_path_name(b)) == 0 && rc_path_is_in(a, folder);
}

rc_status report_prepare_files(const options *given, rc_error *err)
{
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        if (!path)
            continue;
        if (rc_path_ends_with(path, ".png") || rc_path_ends_with(path, ".apng"))
            return rc_bad_input(err,
                                "%s: a report cannot take a picture's name, in case that is an input or a "
                                "frame; write somewhere else",
                                path);
        RC_TRY(rc_make_parents(path, err));
        RC_TRY(guard_possible_input(path, err));
        for (int other = 0; other < i; other++)
            if (report_file(given, other) && is_same_place(path, report_file(given, other)))
                return rc_bad_input(err, "%s: is named for two reports; give each its own file", path);
    }
    return RC_OK;
}

/* The input's name without its folder or ending, which is the same on every machine of a run. */
static rc_status name_input(rc_arena *arena, const char *path, const char **out, rc_error *err)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    if (rc_path_ends_with(path, ".json") || rc_path_ends_with(path, ".png"))
        length = (size_t)(strrchr(path, '.') - path);
    RC_TRY(rc_arena_printf(arena, out, err, "%.*s", (int)length, path));
    *out = *rc_path_name(*out) ? rc_path_name(*out) : path;
    return RC_OK;
}

rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err)
{
    rc_report_plan plan = {.command = command,
                           .shard = given->shard.number,
                           .shards = given->shard.count,
                           .tolerance = given->tolerance,
                           .max_pixels = given->max_pixels,
                           .files = {given->json, given->junit, given->html}};
    RC_TRY(report_prepare_files(given, err));
    RC_TRY(name_input(arena, given->operand_count ? given->operands[0] : "suite", &plan.name, err));
    return rc_report_create(arena, &plan, out, err);
}

rc_status report_open(rc_arena *arena, const options *given, const char *command, const char *differences,
                      rc_case **out, rc_error *err)
{
    rc_report *report;
    const char *name;
    RC_TRY(report_start(arena, given, command, &report, err));
    RC_TRY(name_input(arena, given->operands[0], &name, err));
    int *lines;
    RC_NEW(arena, lines, 1, err);
    const bool one_picture = report_is_one_picture(differences);
    const rc_compare_rules rules = {
        .tolerance = given->tolerance,
        .max_pixels = given->max_pixels,
        .difference_folder = one_picture ? NULL : differences,
        .difference_file = one_picture ? differences : NULL,
        .say = report_say_line,
        .context = lines,
    };
    return rc_report_add_case(report, name, command, &rules, out, err);
}

void report_say_closing_line(const int *counts, int tolerance, int max_pixels)
{
    static const char *const KINDS[RC_FRAME_STATUSES] = {NULL, "with differing pixels", "of another size",
                                                         "missing", "extra"};
    int failures = 0;
    char detail[256] = "", *end = detail;
    for (rc_frame_status verdict = RC_FRAME_MISMATCH; verdict < RC_FRAME_STATUSES; verdict++) {
        failures += counts[verdict];
        if (counts[verdict])
            end += sprintf(end, "%s %d %s", end == detail ? ":" : ",", counts[verdict], KINDS[verdict]);
    }
    const int count = counts[RC_FRAME_MATCH] + failures;
    if (tolerance || max_pixels)
        sprintf(end, " (--tolerance %d, --max-pixels %d)", tolerance, max_pixels);
    else if (!failures)
        sprintf(end, ": 0 pixels differ");

    if (failures)
        console_say("mismatch in %d of %d frame%s%s", failures, count, plural(count), detail);
    else
        console_say("%d %s%s", count, count == 1 ? "frame matches" : "frames match", detail);
}

rc_status report_close(const options *given, rc_case *item, rc_error *err)
{
    int counts[RC_FRAME_STATUSES];
    for (rc_frame_status verdict = 0; verdict < RC_FRAME_STATUSES; verdict++)
        counts[verdict] = rc_results_count_of(item->results, verdict);
    if (rc_results_count(item->results))
        report_say_closing_line(counts, given->tolerance, given->max_pixels);
    else if (!given->shard.count)
        return rc_bad_input(err, "%s: no frames, so there is nothing to compare", given->operands[0]);
    RC_TRY(rc_report_write(item->report, err));
    return rc_case_status(item);
}

rc_status report_failure(rc_case *item, rc_status status, const rc_error *err)
{
    rc_error other;
    rc_case_fail(item, status, err->message);
    if (rc_report_write(item->report, &other) != RC_OK)
        console_say("%s", other.message);
    return status;
}
