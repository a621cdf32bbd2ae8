#include "core/report/read.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/report/snapshot.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_FILE_SIZE = 128 << 20, MAX_VALUES = 1 << 23 };

/* More than any run counts, and small enough that sums do not overflow. */
#define MAX_COUNT 1e15

static const char *const COMMANDS[] = {"diff", "sim", "test", NULL};

static const rc_field SHARD_FIELDS[] = {
    {"number", RC_INTEGER(1, INT32_MAX), RC_REQUIRED, ""},
    {"count", RC_INTEGER(1, INT32_MAX), RC_REQUIRED, ""},
    {"command", RC_WORD(COMMANDS), RC_REQUIRED, ""},
    {"name", RC_TEXT("a name"), RC_REQUIRED, ""},
    {"tolerance", RC_INTEGER(0, UINT8_MAX), "0", ""},
    {"max_pixels", RC_INTEGER(0, INT32_MAX), "0", ""},
    {"seconds", RC_NUMBER(0, 1e12), "0", ""},
    {"strict", RC_FLAG, "false", ""},
    {"tests", RC_INTEGER(0, INT32_MAX), NULL, ""},
    {"frames_of_all_shards", RC_NUMBER(0, MAX_COUNT), "0", ""},
    {0},
};

static rc_status not_a_report(const rc_json *file, const cJSON *item, const char *wanted, rc_error *err)
{
    return rc_bad_json(err, file, item, "expected %s; merge takes the JSON reports of diff, sim or test",
                       wanted);
}

static rc_status was_edited(const rc_json *file, const cJSON *item, const char *what, int64_t found,
                            int64_t counted, rc_error *err)
{
    return rc_bad_json(err, file, item,
                       "has %" PRId64 " %s but counts %" PRId64
                       ", so it was edited; give the report as it was written",
                       found, what, counted);
}

int64_t rc_json_count(const cJSON *object, const char *key, double max)
{
    const double value = rc_json_number(object, key);
    return value >= 0 && value <= max ? (int64_t)value : 0;
}

static rc_status read_frames(const rc_json *file, const cJSON *frames, bool numbered, rc_evidence *evidence,
                             rc_error *err)
{
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        const cJSON *pictures = rc_json_get(frame, "pictures");
        const int status = rc_json_word(frame, "status", rc_frame_status_words);
        if (!rc_json_text(frame, "name") || status < 0)
            return not_a_report(file, frame, "a frame's \"name\" and \"status\"", err);
        if (pictures && !rc_snapshot_is_sound(pictures))
            return not_a_report(file, pictures, "PNG data", err);
        const rc_frame_result result = {.name = rc_json_text(frame, "name"),
                                        .status = (rc_frame_status)status,
                                        .compared = (int)rc_json_count(frame, "compared", INT32_MAX),
                                        .ignored = (int)rc_json_count(frame, "ignored", INT32_MAX),
                                        .pixels = (int)rc_json_count(frame, "pixels", INT32_MAX)};
        rc_evidence_add_frame(evidence, &result, numbered);
    }
    return RC_OK;
}

/* Takes the counts that the frames do not give, and holds the frames to their own. */
static rc_status read_counts(const rc_json *file, const cJSON *object, bool has_counts, rc_evidence *evidence,
                             rc_error *err)
{
    int64_t *counts = evidence->counts;
    if (!has_counts) {
        evidence->goal = counts[RC_FRAMES_MADE] ? RC_GOAL_UNKNOWN : RC_GOAL_NONE;
        counts[RC_FRAMES_REQUESTED] = counts[RC_FRAMES_MADE];
        return RC_OK;
    }
    const cJSON *saved = rc_json_get(object, "counts");
    const int goal = rc_json_word(object, "goal", rc_goal_words);
    if (goal < 0 || !cJSON_IsObject(saved))
        return not_a_report(file, object, "a \"goal\" and \"counts\"", err);
    evidence->goal = (rc_goal)goal;
    const int64_t made = rc_json_count(saved, rc_counter_words[RC_FRAMES_MADE], INT32_MAX);
    if (made != counts[RC_FRAMES_MADE])
        return was_edited(file, object, "frames", counts[RC_FRAMES_MADE], made, err);
    for (int i = RC_FRAMES_REQUESTED; i < RC_COUNTERS; i++)
        counts[i] =
            rc_json_count(saved, rc_counter_words[i], i == RC_PIXELS_OUTSIDE_WINDOW ? MAX_COUNT : INT32_MAX);
    return RC_OK;
}

static void read_warnings(const cJSON *object, rc_warning_list *except, rc_warning_list *out)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, rc_json_get(object, "warnings"))
        if (cJSON_IsString(item) && !(except && rc_warning_list_has(except, item->valuestring)))
            rc_warning_list_add(out, item->valuestring);
}

/* In the first release, a simulation's warnings and mismatches were only under "timing". */
static rc_status read_timing_findings(rc_arena *arena, const cJSON *timing, rc_test_record *test,
                                      rc_error *err)
{
    read_warnings(timing, NULL, test->warnings);
    rc_text lines = {""};
    const cJSON *item;
    cJSON_ArrayForEach (item, rc_json_get(timing, "differences"))
        if (cJSON_IsString(item))
            rc_text_append(&lines, "%s%s", lines.text[0] ? "\n" : "", item->valuestring);
    if (!lines.text[0] || test->message)
        return RC_OK;
    test->evidence.failure = RC_MAX(test->evidence.failure, RC_MISMATCH);
    return rc_arena_printf(arena, &test->message, err, "%s", lines.text);
}

/* Moves what an rc_test_record has no field for to its details. */
static rc_status move_details(rc_arena *arena, cJSON *object, rc_test_record *test, rc_error *err)
{
    static const char *const OWN[] = {"version", "command", "shard",   "name", "run",    "status",   "error",
                                      "exit",    "message", "seconds", "goal", "counts", "warnings", NULL};
    RC_TRY(rc_json_create(arena, &test->details, err));
    for (cJSON *item = object->child, *next; item; item = next) {
        next = item->next;
        if (rc_word_index(OWN, item->string) < 0)
            cJSON_AddItemToArray(test->details, cJSON_DetachItemViaPointer(object, item));
    }
    return RC_OK;
}

static rc_status read_test(rc_arena *arena, const rc_json *file, cJSON *object, rc_test_record test,
                           rc_saved_report *out, rc_error *err)
{
    const int status = rc_json_word(object, "status", rc_status_words);
    const cJSON *frames = rc_json_get(object, "frames");
    if (status < 0 || !cJSON_IsArray(frames))
        return not_a_report(file, object, "a \"status\" and a list of \"frames\"", err);
    if (!test.name || !test.run)
        return not_a_report(file, object, "a case's \"name\" and \"run\"", err);
    rc_evidence *evidence = &test.evidence;
    RC_TRY(read_frames(file, frames, rc_report_numbers_frames(&out->record.settings), evidence, err));
    RC_TRY(read_counts(file, object, out->has_counts, evidence, err));
    evidence->failure = status <= RC_MISMATCH                            ? (rc_status)status
                        : rc_json_number(object, "exit") == RC_BAD_INPUT ? RC_BAD_INPUT
                                                                         : RC_ENVIRONMENT_ERROR;
    test.message = rc_json_text(object, evidence->failure > RC_MISMATCH ? "error" : "message");
    test.seconds = test.seconds > 0 ? test.seconds : 0;
    RC_TRY(rc_warning_list_create(arena, &test.warnings, err));
    read_warnings(object, NULL, test.warnings);
    RC_TRY(read_timing_findings(arena, rc_json_get(object, "timing"), &test, err));
    RC_TRY(move_details(arena, object, &test, err));
    RC_PUSH(arena, out->record.tests, test, err);
    return RC_OK;
}

static rc_status read_settings(rc_arena *arena, const rc_json *file, rc_report_settings *out, rc_error *err)
{
    cJSON *shard = rc_json_get(file->root, "shard");
    const int command = rc_json_word(file->root, "command", COMMANDS);
    /* A whole run of the first release does not say. */
    const char *guessed = rc_json_get(file->root, "cases")    ? "test"
                          : rc_json_get(file->root, "timing") ? "sim"
                                                              : "diff";
    *out = (rc_report_settings){command < 0 ? guessed : COMMANDS[command], .name = "merged"};
    if (!shard)
        return RC_OK;
    cJSON *fingerprint = NULL;
    if (cJSON_IsObject(rc_json_get(shard, "fingerprint"))) {
        cJSON *holder;
        RC_TRY(rc_json_create(arena, &holder, err));
        fingerprint = cJSON_DetachItemFromObjectCaseSensitive(shard, "fingerprint");
        cJSON_AddItemToArray(holder, fingerprint);
    }
    if (rc_json_check(&(rc_json){.path = "shard", .root = shard}, RC_RECORD("shard", SHARD_FIELDS), err) !=
        RC_OK) {
        rc_json_locate(err, file, NULL);
        return RC_BAD_INPUT;
    }
    *out =
        (rc_report_settings){COMMANDS[rc_json_word(shard, "command", COMMANDS)],
                             rc_json_text(shard, "name"),
                             rc_json_int(shard, "number"),
                             rc_json_int(shard, "count"),
                             rc_json_int(shard, "tolerance"),
                             .max_pixels = rc_json_int(shard, "max_pixels"),
                             .strict = rc_json_flag(shard, "strict"),
                             .fingerprint = fingerprint,
                             .frames_of_all_shards = rc_json_count(shard, "frames_of_all_shards", MAX_COUNT)};
    return out->shard <= out->shards ? RC_OK : not_a_report(file, shard, "a number within the count", err);
}

static rc_status read_cases(rc_arena *arena, const rc_json *file, rc_saved_report *out, rc_error *err)
{
    const cJSON *cases = rc_json_get(file->root, "cases"), *shard = rc_json_get(file->root, "shard");
    const int status = rc_json_word(file->root, "status", rc_status_words);
    if (!cJSON_IsArray(cases) || status < 0)
        return not_a_report(file, NULL, "a \"status\" and a list of \"cases\"", err);
    rc_report_record *record = &out->record;
    rc_evidence total = {0};
    rc_warning_list *of_tests;
    RC_TRY(rc_warning_list_create(arena, &of_tests, err));
    for (cJSON *item = cases->child; item; item = item->next) {
        const rc_test_record test = {rc_json_text(item, "name"), rc_json_text(item, "run"),
                                     .seconds = rc_json_number(item, "seconds")};
        read_warnings(item, NULL, of_tests);
        RC_TRY(read_test(arena, file, item, test, out, err));
        rc_evidence_add(&total, &record->tests.items[record->tests.count - 1].evidence, false);
    }
    read_warnings(file->root, of_tests, record->warnings);
    if (status != RC_OK && total.failure == RC_OK && !rc_evidence_failing_frames(&total))
        return not_a_report(file, cases, "the case that made this run fail", err);

    const cJSON *counts = rc_json_get(file->root, "counts");
    const int64_t made = rc_json_count(counts, rc_counter_words[RC_FRAMES_MADE], MAX_COUNT);
    if (rc_json_get(shard, "tests") && (size_t)rc_json_int(shard, "tests") != record->tests.count)
        return was_edited(file, cases, "tests", (int64_t)record->tests.count, rc_json_int(shard, "tests"),
                          err);
    if (counts && made != total.counts[RC_FRAMES_MADE])
        return was_edited(file, cases, "frames", total.counts[RC_FRAMES_MADE], made, err);
    record->settings.frames_requested =
        counts ? rc_json_count(counts, rc_counter_words[RC_FRAMES_REQUESTED], INT32_MAX)
               : total.counts[RC_FRAMES_REQUESTED];
    record->settings.files_skipped = (int)RC_MAX(
        rc_json_count(counts, rc_counter_words[RC_FILES_SKIPPED], INT32_MAX) - total.counts[RC_FILES_SKIPPED],
        0);
    record->settings.cases_not_picked =
        (int)rc_json_count(counts, rc_counter_words[RC_CASES_NOT_PICKED], INT32_MAX);
    return RC_OK;
}

rc_status rc_report_read(rc_arena *arena, const char *path, rc_saved_report *out, rc_error *err)
{
    rc_arena scratch = {0};
    const char *text;
    rc_json file;
    rc_status status = rc_file_read_text(&scratch, path, MAX_FILE_SIZE, &text, err);
    if (status == RC_OK)
        status = rc_json_check_count(path, text, MAX_VALUES, err);
    if (status == RC_OK)
        status = rc_json_parse(arena, path, text, &file, err);
    rc_arena_free(&scratch);
    RC_TRY(status);

    *out = (rc_saved_report){.path = path};
    rc_report_settings *settings = &out->record.settings;
    RC_TRY(rc_warning_list_create(arena, &out->record.warnings, err));
    RC_TRY(read_settings(arena, &file, settings, err));
    out->has_counts = rc_json_get(file.root, "counts") || settings->fingerprint;
    if (settings->shards && out->has_counts && !settings->fingerprint)
        return not_a_report(&file, rc_json_get(file.root, "shard"), "a \"fingerprint\"", err);
    if (rc_report_is_of_suite(settings))
        return read_cases(arena, &file, out, err);
    const rc_test_record test = {settings->name, settings->command,
                                 .seconds = rc_json_number(rc_json_get(file.root, "shard"), "seconds")};
    RC_TRY(read_test(arena, &file, file.root, test, out, err));
    settings->frames_requested = out->record.tests.items->evidence.counts[RC_FRAMES_REQUESTED];
    return RC_OK;
}
