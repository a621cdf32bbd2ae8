#include "core/report/report.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

#include <pthread.h>
#include <string.h>

struct rc_report {
    rc_report_settings settings;
    rc_warning_list *warnings;
    rc_snapshot_store *store;
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;       /* its own, as the creator's may be in use on another thread */
    RC_LIST(rc_test *) tests;
};

static void release(void *resource)
{
    rc_report *report = resource;
    rc_arena_free(&report->arena);
    pthread_mutex_destroy(&report->lock);
}

rc_status rc_report_create(rc_arena *arena, const rc_report_settings *settings, rc_warning_list *warnings,
                           rc_report **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->settings = *settings;
    (*out)->warnings = warnings;
    RC_TRY(rc_snapshot_store_create(arena, &(*out)->store, err));
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_report_settings *rc_report_settings_of(rc_report *report)
{
    return &report->settings;
}

static void list_regions(const rc_regions *regions, cJSON *details)
{
    if (!regions || regions->boxes.count + regions->masks.count == 0)
        return;
    cJSON *names = cJSON_AddArrayToObject(details, RC_IGNORED_REGIONS);
    for (size_t i = 0; names && i < regions->boxes.count; i++) {
        rc_text box = {""};
        rc_box_describe(regions->boxes.items[i], &box);
        cJSON_AddItemToArray(names, cJSON_CreateString(box.text));
    }
    for (size_t i = 0; names && i < regions->masks.count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(rc_path_name(regions->masks.items[i].path)));
}

static rc_status add_test(rc_report *report, const char *name, const char *run, rc_compare_rules rules,
                          rc_test **out, rc_error *err)
{
    rc_arena *arena = &report->arena;
    rc_test *test;
    RC_NEW(arena, test, 1, err);
    test->report = report;
    RC_TRY(rc_arena_printf(arena, &test->name, err, "%s", name));
    RC_TRY(rc_arena_printf(arena, &test->run, err, "%s", run));
    RC_TRY(rc_warning_list_create(arena, &test->warnings, err));
    RC_TRY(rc_json_create(arena, &test->details, err));
    RC_TRY(rc_snapshot_list_create(report->store, &test->snapshots, err));
    if (rc_report_has_pictures(&report->settings)) {
        rules.keep = rc_snapshot_list_keep;
        rules.keeper = test->snapshots;
        list_regions(rules.regions, test->details);
    }
    if (!rules.warnings)
        rules.warnings = rc_warning_list_sink(test->warnings);
    if (rules.tolerance || rules.max_pixels) {
        cJSON_AddNumberToObject(test->details, "tolerance", rules.tolerance);
        cJSON_AddNumberToObject(test->details, "max_pixels", rules.max_pixels);
    }
    if (rules.bits.channels[0])
        cJSON_AddItemToObjectCS(test->details, "bits", cJSON_CreateIntArray(rules.bits.channels, 3));
    if (rules.ignores_hidden_color)
        cJSON_AddTrueToObject(test->details, "ignore_hidden_color");
    rules.of_suite = rc_report_is_of_suite(&report->settings);
    RC_TRY(rc_results_create(arena, &rules, &test->results, err));
    RC_PUSH(arena, report->tests, test, err);
    *out = test;
    return RC_OK;
}

rc_status rc_report_add_test(rc_report *report, const char *name, const char *run,
                             const rc_compare_rules *rules, rc_test **out, rc_error *err)
{
    pthread_mutex_lock(&report->lock);
    const rc_status status = add_test(report, name, run, *rules, out, err);
    pthread_mutex_unlock(&report->lock);
    return status;
}

void rc_test_fail(rc_test *test, rc_status status, const char *message)
{
    rc_error ignored;
    const char *before = test->message;
    pthread_mutex_lock(&test->report->lock);
    test->evidence.failure = RC_MAX(test->evidence.failure, status);
    if (rc_arena_printf(&test->report->arena, &test->message, &ignored, "%s%s%s", before ? before : "",
                        before ? "\n" : "", message) != RC_OK)
        test->message = "out of memory";
    pthread_mutex_unlock(&test->report->lock);
}

static rc_evidence evidence_of(const rc_test *test)
{
    const rc_report_settings *settings = &test->report->settings;
    const rc_frame_result *frames = rc_results_frames(test->results);
    rc_evidence evidence = test->evidence;
    for (int i = 0, count = rc_results_count(test->results); i < count; i++)
        rc_evidence_add_frame(&evidence, &frames[i], rc_report_numbers_frames(settings));
    evidence.warnings = rc_warning_list_count(test->warnings);
    evidence.strict = settings->strict;
    return evidence;
}

rc_verdict rc_test_verdict(const rc_test *test)
{
    const rc_evidence evidence = evidence_of(test);
    return rc_verdict_of(&evidence);
}

/* A design's own text, such as the names of its registers, need not be UTF-8. */
static rc_status repair_details(cJSON *details, rc_error *err)
{
    for (cJSON *item = details->child; item; item = item->next) {
        if (cJSON_IsString(item)) {
            cJSON *repaired = rc_json_repaired_text(item->valuestring);
            const bool done = repaired && cJSON_SetValuestring(item, repaired->valuestring);
            cJSON_Delete(repaired);
            if (!done)
                return rc_out_of_memory(err);
        }
        RC_TRY(repair_details(item, err));
    }
    return RC_OK;
}

static rc_status add_record(rc_report *report, const rc_test *test, rc_report_record *out, rc_error *err)
{
    const rc_test_record record = {
        test->name,        test->run,      test->message, test->seconds,
        evidence_of(test), test->warnings, test->details, .snapshots = test->snapshots};
    RC_PUSH(&report->arena, out->tests, record, err);
    const rc_report_paths *files = &report->settings.files;
    if (!files->json && !files->junit && !files->html)
        return RC_OK;
    RC_TRY(repair_details(test->details, err));
    rc_results_to_json(test->results, test->details);
    return rc_test_record_frames(&record) ? RC_OK : rc_out_of_memory(err);
}

rc_status rc_report_finish(rc_report *report, rc_report_record *out, rc_error *err)
{
    *out = (rc_report_record){report->settings, .warnings = report->warnings};
    for (size_t i = 0; i < report->tests.count; i++)
        RC_TRY(add_record(report, report->tests.items[i], out, err));
    return rc_report_record_decide(&report->arena, out, err);
}
