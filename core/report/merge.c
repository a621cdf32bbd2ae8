#include "core/report/merge.h"

#include "core/base/numbers.h"
#include "core/base/search_tree.h"
#include "core/compare/folder.h"
#include "core/report/commands.h"
#include "core/report/run_fingerprint.h"
#include "core/report/shards.h"

#include <stdlib.h>
#include <string.h>

/* A frame, or with no frame a whole test, and where it came from. */
typedef struct merge_item {
    const rc_saved_report *saved;
    rc_test_record *test;
    cJSON *frame;
} merge_item;

typedef RC_LIST(merge_item) merge_items;

static int by_name_and_run(const void *first, const void *second)
{
    const rc_test_record *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->run, b->run);
}

static int compare_tests(const merge_item *a, const merge_item *b)
{
    return by_name_and_run(a->test, b->test);
}

static int compare_frames(const merge_item *a, const merge_item *b)
{
    return a->frame && b->frame
               ? rc_picture_order(rc_json_text(a->frame, "name"), rc_json_text(b->frame, "name"))
               : !!a->frame - !!b->frame;
}

/* By test; within it the tests as each report has them, and then the frames. */
static int by_place(const void *first, const void *second)
{
    const merge_item *a = first, *b = second;
    const int tests = compare_tests(a, b), frames = tests ? tests : compare_frames(a, b);
    return frames ? frames : (int)(a->saved - b->saved);
}

/* Pictures leave memory as soon as their file is read. */
static rc_status store_pictures(const rc_test_record *test, rc_error *err)
{
    for (cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next) {
        const cJSON *pictures = rc_json_get(frame, "pictures");
        if (!pictures)
            continue;
        char *text = cJSON_PrintUnformatted(pictures);
        if (!text)
            return rc_out_of_memory(err);
        const rc_status status = rc_snapshot_list_insert(test->snapshots, rc_json_text(frame, "name"),
                                                         rc_frame_kind(frame), text, err);
        free(text);
        cJSON_DeleteItemFromObjectCaseSensitive(frame, "pictures");
        RC_TRY(status);
    }
    return RC_OK;
}

/* A test has one list of snapshots, however many reports it is in. */
static rc_status read_reports(rc_arena *arena, char *const *paths, int count, rc_saved_report *reports,
                              rc_error *err)
{
    rc_snapshot_store *store;
    void **seen;
    RC_TRY(rc_snapshot_store_create(arena, &store, err));
    RC_TRY(rc_search_tree_create(arena, &seen, err));
    for (rc_saved_report *saved = reports; saved < reports + count; saved++) {
        RC_TRY(rc_report_read(arena, paths[saved - reports], saved, err));
        for (size_t i = 0; i < saved->record.tests.count; i++) {
            rc_test_record *test = &saved->record.tests.items[i];
            rc_test_record *const *first = tsearch(test, seen, by_name_and_run);
            if (!first)
                return rc_out_of_memory(err);
            test->snapshots = (*first)->snapshots;
            if (!test->snapshots)
                RC_TRY(rc_snapshot_list_create(store, &test->snapshots, err));
            RC_TRY(store_pictures(test, err));
        }
    }
    return RC_OK;
}

static rc_status list_items(rc_arena *arena, const rc_saved_report *saved, merge_items *items, rc_error *err)
{
    for (size_t i = 0; i < saved->record.tests.count; i++) {
        rc_test_record *test = &saved->record.tests.items[i];
        RC_PUSH(arena, *items, ((merge_item){saved, test, NULL}), err);
        for (cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next)
            RC_PUSH(arena, *items, ((merge_item){saved, test, frame}), err);
    }
    return RC_OK;
}

/* Keeps the larger value, or with a `direction` of -1 the smaller. */
static void widen(cJSON *object, const cJSON *other, const char *key, int direction)
{
    const double value = rc_json_number(other, key);
    cJSON *own = rc_json_get(object, key);
    if (!cJSON_IsNumber(rc_json_get(other, key)))
        return;
    if (!own)
        cJSON_AddNumberToObject(object, key, value);
    else if ((value - own->valuedouble) * direction > 0)
        cJSON_SetNumberHelper(own, value);
}

/* Keeps the fewest bits that either compared of each channel. */
static void narrow_bits(cJSON *details, const rc_test_record *other)
{
    const rc_compared_bits bits = rc_test_record_bits(other);
    cJSON *own = cJSON_GetArrayItem(rc_json_get(details, "bits"), 0);
    for (int i = 0; i < 3 && own && bits.channels[i]; i++, own = own->next)
        if (bits.channels[i] < own->valuedouble)
            cJSON_SetNumberHelper(own, bits.channels[i]);
}

static void merge_timing(cJSON *timing, const cJSON *other)
{
    static const char *const AXES[] = {"horizontal", "vertical"};
    for (size_t i = 0; i < RC_COUNT(AXES); i++) {
        widen(rc_json_get(timing, AXES[i]), rc_json_get(other, AXES[i]), "color_first", -1);
        widen(rc_json_get(timing, AXES[i]), rc_json_get(other, AXES[i]), "color_last", 1);
    }
    static const char *const FINDINGS[] = {"warnings", "differences"};
    for (size_t i = 0; i < RC_COUNT(FINDINGS); i++)
        if (!cJSON_GetArraySize(rc_json_get(timing, FINDINGS[i])) && rc_json_get(timing, FINDINGS[i]) &&
            rc_json_get(other, FINDINGS[i]))
            cJSON_ReplaceItemInObjectCaseSensitive(timing, FINDINGS[i],
                                                   cJSON_Duplicate(rc_json_get(other, FINDINGS[i]), true));
}

static void take_details(cJSON *details, const rc_test_record *from, const char *prefix)
{
    for (const cJSON *item = from->details->child; item; item = item->next)
        if (strncmp(item->string, prefix, strlen(prefix)) == 0 && strcmp(item->string, "frames") != 0 &&
            !rc_json_get(details, item->string))
            cJSON_AddItemToObject(details, item->string, cJSON_Duplicate(item, true));
}

/* As in a whole run, unknown registers are found at the first unknown, and the decoder measures up to the
 * last frame. */
static void merge_details(const merge_item *first, const merge_item *end, cJSON *details)
{
    for (const merge_item *at = first; at < end; at++)
        if (rc_json_number(at->frame, "unknown") > 0)
            take_details(details, at->test, "unknown_");
    for (const merge_item *at = end; at-- > first;)
        if (at->frame && strcmp(rc_json_text(at->frame, "status"), "missing") != 0)
            take_details(details, at->test, "");
    for (const merge_item *at = first; at < end && !at->frame; at++) {
        take_details(details, at->test, "");
        widen(details, at->test->details, "tolerance", 1);
        widen(details, at->test->details, "max_pixels", 1);
        narrow_bits(details, at->test);
        merge_timing(rc_json_get(details, "timing"), rc_json_get(at->test->details, "timing"));
    }
    for (const merge_item *at = first; at < end && !at->frame; at++)
        rc_commands_merge(details, at->test->details);
}

/* Every shard sees a golden that no frame is made for, so that may come more than once. */
static rc_status check_repeat(const merge_item *earlier, const merge_item *again, rc_error *err)
{
    if (again->saved->record.settings.shards &&
        strcmp(rc_json_text(again->frame, "status"), "missing") == 0 &&
        cJSON_Compare(earlier->frame, again->frame, true))
        return RC_OK;
    const bool cases = rc_report_is_of_suite(&again->saved->record.settings);
    return rc_bad_input(err, "%s: %s%s%s is in %s too; give parts of one run that do not overlap",
                        again->saved->path, cases ? again->test->name : "", cases ? ": " : "",
                        rc_json_text(again->frame, "name"), earlier->saved->path);
}

/* Only a shard that builds a design learns which files its compiler reads. */
static rc_status check_compiled_files(const merge_item *first, const merge_item *end, rc_error *err)
{
    const merge_item *known = NULL;
    for (const merge_item *at = first; at < end && !at->frame; at++) {
        const char *checksum = rc_json_text(at->test->details, RC_COMPILED_FILES);
        if (checksum && known && strcmp(checksum, rc_json_text(known->test->details, RC_COMPILED_FILES)) != 0)
            return rc_bad_input(
                err,
                "%s: is of another run than %s, as the design of %s was built from other files; "
                "give every shard the same files and flags",
                at->saved->path, known->saved->path, at->test->name);
        known = checksum ? at : known;
    }
    return RC_OK;
}

static bool is_numbered(const char *name)
{
    return !strchr(name, '/') && rc_picture_frame(name) >= 0;
}

/* A run warns once of something that many frames have, naming the first. So each shard names another. */
static void add_warnings(rc_warning_list *merged, rc_warning_list *said, const rc_warning_list *more)
{
    const rc_strings *messages = rc_warning_list_items(more);
    for (size_t i = 0; i < messages->count; i++) {
        const char *message = messages->items[i], *rest = strstr(message, ": ");
        rc_text name = {""};
        rc_text_append(&name, "%.*s", rest ? (int)(rest - message) : 0, message);
        if (rc_warning_list_add(said, rest && is_numbered(name.text) ? rest : message))
            rc_warning_list_add(merged, message);
    }
}

static rc_status merge_test(rc_arena *arena, const merge_item *first, const merge_item *end,
                            rc_report_record *out, rc_error *err)
{
    RC_TRY(check_compiled_files(first, end, err));
    rc_test_record merged = {first->test->name, first->test->run, .evidence.goal = RC_GOAL_NONE,
                             .snapshots = first->test->snapshots};
    rc_warning_list *said;
    RC_TRY(rc_warning_list_create(arena, &merged.warnings, err));
    RC_TRY(rc_warning_list_create(arena, &said, err));
    int64_t script_frames = 0;
    const merge_item *at = first;
    for (; at < end && !at->frame; at++) {
        const rc_test_record *test = at->test;
        const rc_status failure = test->evidence.failure, worst = merged.evidence.failure;
        if (failure > worst || (failure == worst && !merged.message))
            merged.message = test->message;
        rc_evidence_add(&merged.evidence, &test->evidence, true);
        add_warnings(merged.warnings, said, test->warnings);
        merged.seconds += test->seconds;
        script_frames = RC_MAX(script_frames, test->evidence.counts[RC_FRAMES_REQUESTED] +
                                                  test->evidence.counts[RC_FRAMES_NOT_CHOSEN]);
    }
    /* What one whole run left out, another may have chosen. */
    if (!first->saved->record.settings.shards)
        merged.evidence.counts[RC_FRAMES_NOT_CHOSEN] =
            RC_MAX(script_frames - merged.evidence.counts[RC_FRAMES_REQUESTED], 0);
    RC_TRY(rc_json_create(arena, &merged.details, err));
    merge_details(first, end, merged.details);
    cJSON_DeleteItemFromObjectCaseSensitive(merged.details, RC_COMPILED_FILES);
    cJSON *frames = cJSON_AddArrayToObject(merged.details, "frames");
    if (!frames)
        return rc_out_of_memory(err);
    for (; at < end; at++) {
        /* In one report, other names may be alike if they differ only in bytes that are not UTF-8. */
        if (compare_frames(at - 1, at) == 0 &&
            (at[-1].saved != at->saved ||
             (merged.evidence.failure == RC_OK && is_numbered(rc_json_text(at->frame, "name"))))) {
            RC_TRY(check_repeat(at - 1, at, err));
            merged.evidence.frames[RC_FRAME_MISSING]--;
        } else {
            cJSON_AddItemToArray(frames,
                                 cJSON_DetachItemViaPointer(rc_test_record_frames(at->test), at->frame));
        }
    }
    RC_PUSH(arena, out->tests, merged, err);
    return RC_OK;
}

/* The tests of one case are neighbours. */
static int64_t count_cases(const rc_report_record *report)
{
    int64_t count = 0;
    for (size_t i = 0; i < report->tests.count; i++) {
        const rc_test_record *test = &report->tests.items[i];
        count +=
            strcmp(test->name, RC_WHOLE_SUITE) != 0 && (i == 0 || strcmp(test[-1].name, test->name) != 0);
    }
    return count;
}

rc_status rc_reports_merge(rc_arena *arena, char *const *paths, int count, rc_report_record *out,
                           rc_error *err)
{
    rc_saved_report *reports;
    RC_NEW(arena, reports, count, err);
    RC_TRY(read_reports(arena, paths, count, reports, err));
    rc_warning_list *warnings;
    RC_TRY(rc_warning_list_create(arena, &warnings, err));
    RC_TRY(rc_shards_check(reports, count, rc_warning_list_sink(warnings), err));
    *out = (rc_report_record){reports->record.settings, .warnings = warnings};
    rc_report_settings *settings = &out->settings;
    settings->shard = settings->shards = 0;
    settings->frames_requested = 0;

    merge_items all = {0};
    int64_t suite_cases = 0;
    for (int i = 0; i < count; i++) {
        /* Whole runs of diff and of sim may be merged. */
        if (!rc_report_is_of_suite(&out->settings))
            reports[i].record.tests.items->run = out->settings.command;
        settings->frames_requested += reports[i].record.settings.frames_requested;
        suite_cases = RC_MAX(suite_cases,
                             count_cases(&reports[i].record) + reports[i].record.settings.cases_not_picked);
        settings->files_skipped = RC_MAX(settings->files_skipped, reports[i].record.settings.files_skipped);
        rc_warning_list_add_all(warnings, reports[i].record.warnings);
        RC_TRY(list_items(arena, &reports[i], &all, err));
    }
    if (!all.count)
        return rc_bad_input(err, "%s: no report has a case, so nothing was compared", paths[0]);
    qsort(all.items, all.count, sizeof(merge_item), by_place);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && compare_tests(&all.items[first], &all.items[end]) == 0)
            end++;
        RC_TRY(merge_test(arena, all.items + first, all.items + end, out, err));
    }
    if (reports->record.settings.shards)
        return RC_OK;
    settings->cases_not_picked = (int)RC_MAX(suite_cases - count_cases(out), 0);
    if (!rc_report_is_of_suite(settings)) {
        settings->tolerance = (int)rc_json_count(out->tests.items->details, "tolerance", UINT8_MAX);
        settings->max_pixels = (int)rc_json_count(out->tests.items->details, "max_pixels", INT32_MAX);
    }
    return RC_OK;
}
