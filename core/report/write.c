#include "core/report/write.h"

#include "core/report/commands.h"
#include "core/report/junit.h"
#include "core/report/page.h"

#include <math.h>

static void add_seconds(cJSON *object, double seconds)
{
    cJSON_AddNumberToObject(object, "seconds", round(seconds * 1000) / 1000);
}

static void add_shard(const rc_report_record *report, cJSON *root)
{
    const rc_report_settings *settings = &report->settings;
    cJSON *shard = cJSON_AddObjectToObject(root, "shard");
    cJSON_AddNumberToObject(shard, "number", settings->shard);
    cJSON_AddNumberToObject(shard, "count", settings->shards);
    cJSON_AddStringToObject(shard, "command", settings->command);
    cJSON_AddItemToObjectCS(shard, "name", rc_json_repaired_text(settings->name));
    cJSON_AddNumberToObject(shard, "tolerance", settings->tolerance);
    cJSON_AddNumberToObject(shard, "max_pixels", settings->max_pixels);
    add_seconds(shard, rc_report_seconds(report));
    cJSON_AddBoolToObject(shard, "strict", settings->strict);
    cJSON_AddNumberToObject(shard, "tests", (double)report->tests.count);
    cJSON_AddNumberToObject(shard, "frames_of_all_shards", (double)settings->frames_of_all_shards);
    cJSON_AddItemReferenceToObject(shard, "fingerprint", settings->fingerprint);
}

static bool is_for_the_page(const cJSON *item)
{
    static const char *const KEYS[] = {RC_COMMANDS, RC_ACCEPT_STEPS, RC_IGNORED_REGIONS, NULL};
    return rc_word_index(KEYS, item->string) >= 0;
}

static void add_frames(cJSON *frames, cJSON *out)
{
    for (cJSON *frame = frames->child; frame; frame = frame->next) {
        if (!rc_json_get(frame, RC_ACCEPT_STEPS)) {
            cJSON_AddItemReferenceToArray(out, frame);
            continue;
        }
        cJSON *copy = rc_json_add_object(out);
        for (cJSON *item = frame->child; item; item = item->next)
            if (!is_for_the_page(item))
                cJSON_AddItemReferenceToObject(copy, item->string, item);
    }
}

/* What only the page needs is in a shard's report, and in no other. */
static void add_details(const rc_test_record *test, bool of_shard, cJSON *object)
{
    const cJSON *frames = rc_test_record_frames(test);
    for (cJSON *item = test->details->child; item; item = item->next)
        if (!of_shard && item == frames)
            add_frames(item, cJSON_AddArrayToObject(object, "frames"));
        else if (of_shard || !is_for_the_page(item))
            cJSON_AddItemReferenceToObject(object, item->string, item);
}

static void add_case(const rc_test_record *test, bool of_shard, cJSON *object)
{
    cJSON_AddItemToObjectCS(object, "name", rc_json_repaired_text(test->name));
    cJSON_AddStringToObject(object, "run", test->run);
    rc_test_record_add_status(test, object);
    add_seconds(object, test->seconds);
    rc_evidence_to_json(&test->evidence, test->warnings, object);
    add_details(test, of_shard, object);
}

static rc_status save_json(rc_arena *arena, const rc_report_record *report, rc_error *err)
{
    const bool single_test = !rc_report_is_of_suite(&report->settings) && report->tests.count == 1;
    cJSON *root;
    RC_TRY(rc_json_create(arena, &root, err));
    cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
    if (single_test)
        rc_test_record_add_status(report->tests.items, root);
    else
        cJSON_AddStringToObject(root, "status", rc_status_words[report->status]);
    cJSON_AddStringToObject(root, "command", report->settings.command);
    if (report->settings.shards)
        add_shard(report, root);
    rc_evidence_to_json(&report->total, report->all_warnings, root);
    if (single_test) {
        add_details(report->tests.items, report->settings.shards, root);
    } else {
        cJSON *cases = cJSON_AddArrayToObject(root, "cases");
        for (size_t i = 0; i < report->tests.count; i++)
            add_case(&report->tests.items[i], report->settings.shards, rc_json_add_object(cases));
    }
    return rc_json_save(root, report->settings.files.json, err);
}

static rc_status attach_pictures(rc_arena *arena, const rc_report_record *report, rc_error *err)
{
    RC_LIST(rc_snapshot_list *) lists = {0};
    const rc_test_record *tests = report->tests.items;
    for (size_t i = 0; i < report->tests.count; i++)
        if (rc_test_record_failures(&tests[i]))
            RC_PUSH(arena, lists, tests[i].snapshots, err);
    rc_snapshot_lists_share(lists.items, lists.count);
    for (size_t i = 0; i < report->tests.count; i++)
        if (rc_test_record_failures(&tests[i]))
            RC_TRY(rc_snapshot_list_attach(tests[i].snapshots, rc_test_record_frames(&tests[i]), err));
    return RC_OK;
}

rc_status rc_report_write(rc_arena *arena, const rc_report_record *report, rc_error *err)
{
    const rc_report_paths *files = &report->settings.files;
    if (files->junit)
        RC_TRY(rc_file_create(files->junit, rc_junit_print, report, err));
    if (files->json && !report->settings.shards)
        RC_TRY(save_json(arena, report, err));
    if (!rc_report_has_pictures(&report->settings))
        return RC_OK;
    /* A shard's JSON carries its pictures, so that it is all that a merge needs. */
    RC_TRY(attach_pictures(arena, report, err));
    if (files->json && report->settings.shards)
        RC_TRY(save_json(arena, report, err));
    return files->html ? rc_page_save(arena, report, files->html, err) : RC_OK;
}
