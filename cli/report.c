#include "cli/report.h"

#include "cli/console.h"
#include "cli/report_commands.h"
#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/capture/simulator/build.h"
#include "core/report/run_fingerprint.h"
#include "core/report/write.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_LINES = 100 };

static bool files_are_written;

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

rc_status report_name_of(rc_arena *arena, const char *path, const char **out, rc_error *err)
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

/* A tolerance of 0 is not the same as none, which leaves each case of a suite its own. */
static void fingerprint_flags(const options *given, bool of_suite, cJSON *fingerprint)
{
    static const struct {
        const char *key;
        flag_set flag;
    } SWITCHES[] = {{"update", FLAG_UPDATE},
                    {"strict", FLAG_STRICT},
                    {"recursive", FLAG_RECURSIVE},
                    {"full_raster", FLAG_FULL_RASTER},
                    {"golden", FLAG_GOLDEN},
                    {"rtl", FLAG_RTL},
                    {"tolerance", FLAG_TOLERANCE},
                    {"max_pixels", FLAG_MAX_PIXELS},
                    {"ignore_hidden_color", FLAG_IGNORE_HIDDEN_COLOR}};
    const flag_set flags = given->given | (of_suite ? 0 : FLAG_TOLERANCE | FLAG_MAX_PIXELS | FLAG_SIMULATOR);
    for (size_t i = 0; i < RC_COUNT(SWITCHES); i++)
        cJSON_AddStringToObject(fingerprint, SWITCHES[i].key,
                                flags & SWITCHES[i].flag ? "given" : "not given");
    const rc_scene_overrides *scene = &given->scene;
    const int *window = scene->window;
    cJSON_AddStringToObject(fingerprint, "simulator",
                            flags & FLAG_SIMULATOR ? rc_simulator_names[given->simulator] : "not given");
    cJSON_AddStringToObject(fingerprint, "engine", scene->engine ? scene->engine : "not given");
    rc_run_fingerprint_add_text(fingerprint, "size", "%dx%d", scene->width, scene->height);
    rc_run_fingerprint_add_text(fingerprint, "window", "%d,%d,%dx%d", window[0], window[1], window[2],
                                window[3]);
    const rc_text bits = rc_compared_bits_text(given->bits), raw = rc_raw_layout_text(given->raw);
    cJSON_AddStringToObject(fingerprint, "bits", flags & FLAG_BITS ? bits.text : "not given");
    cJSON_AddStringToObject(fingerprint, "raw", flags & FLAG_RAW ? raw.text : "not given");
    const rc_checksum boxes = rc_regions_boxes_checksum(&given->regions),
                      masks = rc_regions_masks_checksum(&given->regions);
    rc_run_fingerprint_add(fingerprint, "ignore", &boxes);
    rc_run_fingerprint_add(fingerprint, "mask", &masks);
}

rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err)
{
    rc_report_settings settings = {.command = command,
                                   .shard = given->shard.number,
                                   .shards = given->shard.count,
                                   .tolerance = given->tolerance,
                                   .max_pixels = given->max_pixels,
                                   .files = {given->json, given->junit, given->html},
                                   .strict = given->given & FLAG_STRICT};
    RC_TRY(report_files_prepare(given, err));
    RC_TRY(report_name_of(arena, given->operands[0], &settings.name, err));
    if (settings.shards && given->json) {
        RC_TRY(rc_json_create(arena, &settings.fingerprint, err));
        fingerprint_flags(given, rc_report_is_of_suite(&settings), settings.fingerprint);
    }
    return rc_report_create(arena, &settings, console_warning_list(), out, err);
}

rc_status report_open(rc_arena *arena, const options *given, const char *command, const char *differences,
                      const rc_regions *regions, rc_test **out, rc_error *err)
{
    rc_report *report;
    RC_TRY(report_start(arena, given, command, &report, err));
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
        .warnings = &console_warnings,
        .regions = regions,
        .bits = given->bits,
        .ignores_hidden_color = given->given & FLAG_IGNORE_HIDDEN_COLOR,
    };
    return rc_report_add_test(report, rc_report_settings_of(report)->name, command, &rules, out, err);
}

void report_fingerprint_pictures(rc_report *report, const char *key, const rc_folder *folder, bool complete)
{
    cJSON *fingerprint = rc_report_settings_of(report)->fingerprint;
    rc_checksum checksum = {0};
    for (int i = 0; fingerprint && complete && i < rc_folder_count_files(folder); i++) {
        rc_checksum_add_named_file(&checksum, folder->entries[i].path);
        if (folder->entries[i].mask)
            rc_checksum_add_named_file(&checksum, folder->entries[i].mask);
    }
    rc_run_fingerprint_add(fingerprint, key, complete ? &checksum : NULL);
}

int report_count_skipped(const rc_folder *folder)
{
    int count = 0;
    for (int reason = 0; reason < RC_SKIP_REASONS; reason++)
        count += folder->skipped[reason].count;
    return count;
}

static void append_count(rc_text *line, int64_t count, const char *noun, const char *rest)
{
    if (count)
        rc_text_append(line, "; %" PRId64 " %s%s%s", count, noun, plural((long)count), rest);
}

void report_append_counts(const rc_report_record *record, rc_text *line)
{
    const rc_evidence *total = &record->total;
    const int64_t *counts = total->counts, compared = counts[RC_PIXELS_COMPARED];
    if (total->goal == RC_GOAL_CAPTURE)
        rc_text_append(line, "; %s was compared with goldens", compared ? "not everything" : "nothing");
    if (total->goal != RC_GOAL_UNKNOWN)
        rc_text_append(line, "; %" PRId64 " pixel%s compared, %" PRId64 " left out", compared,
                       plural((long)compared), counts[RC_PIXELS_IGNORED]);
    append_count(line, counts[RC_PIXELS_OUTSIDE_WINDOW], "pixel", " outside the window");
    append_count(line, counts[RC_PIXELS_FORGIVEN], "differing pixel", " forgiven");
    append_count(line, counts[RC_FRAMES_NOT_CHOSEN], "frame", " not chosen");
    append_count(line, counts[RC_CASES_NOT_PICKED], "case", " not picked");
    append_count(line, counts[RC_FILES_SKIPPED], "file", " skipped");
    append_count(line, total->warnings, "warning", "");
}

static void say_frame_counts(const rc_report_record *record)
{
    static const char *const KINDS[RC_FRAME_STATUSES] = {NULL, "with differing pixels", "of another size",
                                                         "missing", "extra"};
    const rc_evidence *total = &record->total;
    const rc_report_settings *settings = &record->settings;
    const long failures = (long)rc_evidence_failing_frames(total),
               count = failures + (long)total->frames[RC_FRAME_MATCH];
    const bool compared = total->goal != RC_GOAL_CAPTURE || total->counts[RC_PIXELS_COMPARED];
    rc_text line = {""};
    if (failures)
        rc_text_append(&line, "mismatch in %ld of %ld frame%s", failures, count, plural(count));
    else
        rc_text_append(&line, "%ld frame%s %s", count, plural(count),
                       !compared    ? "captured"
                       : count == 1 ? "matches"
                                    : "match");
    for (int status = RC_FRAME_MISMATCH, shown = 0; status < RC_FRAME_STATUSES; status++)
        if (total->frames[status])
            rc_text_append(&line, "%s %" PRId64 " %s", shown++ ? "," : ":", total->frames[status],
                           KINDS[status]);
    if (settings->tolerance || settings->max_pixels)
        rc_text_append(&line, " (--tolerance %d, --max-pixels %d)", settings->tolerance,
                       settings->max_pixels);
    else if (compared && !failures)
        rc_text_append(&line, ": 0 pixels differ");
    const rc_compared_bits bits = rc_test_record_bits(record->tests.items);
    if (bits.channels[0])
        rc_text_append(&line, " (--bits %s)", rc_compared_bits_text(bits).text);
    if (rc_json_flag(record->tests.items->details, "ignore_hidden_color"))
        rc_text_append(&line, " (--ignore-hidden-color)");
    report_append_counts(record, &line);
    if (count)
        console_say("%s", line.text);
}

void report_say_closing_lines(const rc_report_record *record)
{
    const char *message = record->tests.items->message;
    if (record->status <= RC_MISMATCH)
        say_frame_counts(record);
    if (message && record->status > RC_MISMATCH)
        console_say("%s", message);
    else if (message)
        console_say_lines("mismatch: ", message);
}

rc_status report_write(rc_arena *arena, const options *given, rc_report_record *record, rc_error *err)
{
    files_are_written = true;
    record->settings.files = report_files_writable(given, record->status);
    RC_TRY(rc_report_write(arena, record, err));
    err->message[0] = 0;
    return record->status;
}

rc_status report_close(rc_arena *arena, const options *given, rc_test *test, rc_status status, rc_error *err)
{
    if (status != RC_OK)
        rc_test_fail(test, status, err->message);
    rc_report_record record;
    RC_TRY(rc_report_finish(test->report, &record, err));
    report_say_closing_lines(&record);
    RC_TRY(report_commands_add(arena, given, NULL, &record, err));
    return report_write(arena, given, &record, err);
}

static rc_status write_interruption(rc_arena *arena, const options *given, const char *command,
                                    rc_report *report, rc_error *err)
{
    rc_test *test;
    rc_report_record record;
    if (!report)
        RC_TRY(report_start(arena, given, command, &report, err));
    const rc_report_settings *settings = rc_report_settings_of(report);
    const bool of_suite = rc_report_is_of_suite(settings);
    RC_TRY(rc_report_add_test(report, of_suite ? RC_WHOLE_SUITE : settings->name,
                              of_suite ? "suite" : command, &(rc_compare_rules){0}, &test, err));
    test->evidence.goal = RC_GOAL_NONE;
    rc_test_fail(test, RC_ENVIRONMENT_ERROR, "interrupted");
    RC_TRY(rc_report_finish(report, &record, err));
    return report_write(arena, given, &record, err);
}

void report_interruption(rc_arena *arena, const options *given, const char *command, rc_report *report)
{
    rc_error err = {""};
    if (!files_are_written && write_interruption(arena, given, command, report, &err) != RC_OK &&
        err.message[0])
        console_say("%s", err.message);
}
