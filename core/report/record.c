#include "core/report/record.h"

#include "core/base/numbers.h"
#include "core/base/utf8.h"

#include <stdlib.h>
#include <string.h>

const char *const rc_status_words[] = {"match", "mismatch", "error", "error", NULL};

bool rc_report_is_of_suite(const rc_report_settings *settings)
{
    return strcmp(settings->command, "test") == 0;
}

bool rc_report_numbers_frames(const rc_report_settings *settings)
{
    return strcmp(settings->command, "diff") != 0;
}

bool rc_report_has_pictures(const rc_report_settings *settings)
{
    return settings->files.html || (settings->files.json && settings->shards);
}

double rc_report_seconds(const rc_report_record *report)
{
    double sum = 0;
    for (size_t i = 0; i < report->tests.count; i++)
        sum += report->tests.items[i].seconds;
    return sum;
}

static void decide_test(rc_test_record *test, bool strict)
{
    test->evidence.strict = strict;
    test->evidence.warnings = rc_warning_list_count(test->warnings);
    const rc_verdict verdict = rc_verdict_of(&test->evidence);
    test->status = verdict.status;
    if (verdict.reason)
        test->message = verdict.reason;
}

static int by_name_and_run(const void *a, const void *b)
{
    const rc_test_record *first = a, *second = b;
    const int order = strverscmp(first->name, second->name);
    return order ? order : strcmp(first->run, second->run);
}

/* A reader of JUnit sees only tests, so a suite that fails where none of them does gets one more. */
static rc_status add_failure_of_suite(rc_arena *arena, rc_report_record *report, rc_verdict verdict,
                                      rc_error *err)
{
    rc_test_record test = {RC_WHOLE_SUITE,
                           "suite",
                           verdict.reason,
                           .evidence = {RC_GOAL_NONE, .failure = verdict.status},
                           .warnings = report->warnings,
                           .status = verdict.status};
    RC_TRY(rc_json_create(arena, &test.details, err));
    if (!cJSON_AddArrayToObject(test.details, "frames"))
        return rc_out_of_memory(err);
    RC_PUSH(arena, report->tests, test, err);
    return rc_warning_list_create(arena, &report->warnings, err);
}

rc_status rc_report_record_decide(rc_arena *arena, rc_report_record *report, rc_error *err)
{
    const rc_report_settings *settings = &report->settings;
    rc_evidence *total = &report->total;
    *total = (rc_evidence){RC_GOAL_NONE, .strict = settings->strict};
    if (!rc_report_is_of_suite(settings) && report->tests.count) {
        rc_warning_list_add_all(report->warnings, report->tests.items->warnings);
        report->tests.items->warnings = report->warnings;
        RC_TRY(rc_warning_list_create(arena, &report->warnings, err));
    }
    if (report->tests.count)
        qsort(report->tests.items, report->tests.count, sizeof(rc_test_record), by_name_and_run);
    RC_TRY(rc_warning_list_create(arena, &report->all_warnings, err));
    rc_warning_list_add_all(report->all_warnings, report->warnings);
    for (size_t i = 0; i < report->tests.count; i++) {
        rc_test_record *test = &report->tests.items[i];
        decide_test(test, settings->strict);
        rc_evidence_add(total, &test->evidence, false);
        total->failure = RC_MAX(total->failure, test->status);
        rc_warning_list_add_all(report->all_warnings, test->warnings);
    }
    /* Taken from the request, so that a case which never ran is missed. */
    if (rc_report_is_of_suite(settings))
        total->counts[RC_FRAMES_REQUESTED] = settings->frames_requested;
    total->counts[RC_CASES_NOT_PICKED] = settings->cases_not_picked;
    total->counts[RC_FILES_SKIPPED] += settings->files_skipped;
    total->warnings = rc_warning_list_count(report->all_warnings);
    const rc_verdict verdict = rc_verdict_of(total);
    report->status = verdict.status;
    report->reason = verdict.reason;
    return verdict.reason ? add_failure_of_suite(arena, report, verdict, err) : RC_OK;
}

cJSON *rc_json_repaired_text(const char *text)
{
    const size_t size = strlen(text) * strlen(RC_REPLACEMENT_CHARACTER) + 1;
    char *repaired = malloc(size);
    if (repaired)
        rc_utf8_repair(text, false, repaired, size);
    cJSON *item = repaired ? cJSON_CreateString(repaired) : NULL;
    free(repaired);
    return item;
}

rc_compared_bits rc_test_record_bits(const rc_test_record *test)
{
    rc_compared_bits bits;
    for (int i = 0; i < 3; i++) {
        const double value = cJSON_GetNumberValue(cJSON_GetArrayItem(rc_json_get(test->details, "bits"), i));
        if (!(value >= 1 && value <= 16))
            return (rc_compared_bits){0};
        bits.channels[i] = (int)value;
    }
    return bits;
}

void rc_test_record_add_status(const rc_test_record *test, cJSON *object)
{
    cJSON_AddStringToObject(object, "status", rc_status_words[test->status]);
    if (test->message && object)
        cJSON_AddItemToObjectCS(object, test->status > RC_MISMATCH ? "error" : "message",
                                rc_json_repaired_text(test->message));
    if (test->status > RC_MISMATCH)
        cJSON_AddNumberToObject(object, "exit", test->status);
}

void rc_evidence_to_json(const rc_evidence *evidence, const rc_warning_list *warnings, cJSON *object)
{
    cJSON_AddStringToObject(object, "goal", rc_goal_words[evidence->goal]);
    cJSON *counts = cJSON_AddObjectToObject(object, "counts");
    for (int i = 0; i < RC_COUNTERS; i++)
        cJSON_AddNumberToObject(counts, rc_counter_words[i], (double)evidence->counts[i]);
    cJSON *list = cJSON_AddArrayToObject(object, "warnings");
    const rc_strings *messages = rc_warning_list_items(warnings);
    for (size_t i = 0; list && i < messages->count; i++)
        cJSON_AddItemToArray(list, rc_json_repaired_text(messages->items[i]));
}
