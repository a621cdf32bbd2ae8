#include "core/report/page.h"

#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/report/commands.h"

#include <stdlib.h>
#include <string.h>

/* Failing frames without pictures that the whole page describes, shared equally by the failing cases. */
enum { MAX_LISTED_FRAMES = 1000 };

static const char FOLDER[] = "core/report/page/";

/* Whether it is the first of its kind. */
static bool count_kind(cJSON *kinds, const char *kind)
{
    cJSON *count = rc_json_get(kinds, kind);
    if (count)
        cJSON_SetNumberHelper(count, count->valuedouble + 1);
    else
        cJSON_AddNumberToObject(kinds, kind, 1);
    return !count;
}

/* Adds all that `out` lacks, but for the parts of commands. */
static void add_other_keys(const cJSON *object, cJSON *out)
{
    for (cJSON *item = object->child; item; item = item->next)
        if (!rc_json_get(out, item->string) && strcmp(item->string, RC_ACCEPT_STEPS) != 0)
            cJSON_AddItemReferenceToObject(out, item->string, item);
}

static rc_status add_frames(const rc_test_record *test, int listed, cJSON *object, rc_error *err)
{
    cJSON *kinds = cJSON_AddObjectToObject(object, "kinds"),
          *frames = cJSON_AddArrayToObject(object, "frames");
    int remaining = rc_test_record_failures(test);
    for (const cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next) {
        if (!rc_frame_fails(frame))
            continue;
        const bool is_new_kind = count_kind(kinds, rc_frame_kind(frame)), is_last = --remaining == 0;
        if (listed-- <= 0 && !is_new_kind && !is_last && !rc_json_get(frame, "pictures"))
            continue;
        cJSON *copy = rc_json_add_object(frames);
        cJSON_AddStringToObject(copy, "kind", rc_frame_kind(frame));
        RC_TRY(rc_commands_of_frame(test, frame, copy, err));
        add_other_keys(frame, copy);
    }
    return RC_OK;
}

static rc_status add_case(const rc_report_record *report, const rc_test_record *test, int listed,
                          cJSON *object, rc_error *err)
{
    if (!object)
        return rc_out_of_memory(err);
    cJSON_AddItemToObjectCS(object, "name", rc_json_repaired_text(test->name));
    cJSON_AddStringToObject(object, "run", test->run);
    rc_test_record_add_status(test, object);
    rc_evidence_to_json(&test->evidence, test->warnings, object);
    cJSON_AddNumberToObject(object, "total", cJSON_GetArraySize(rc_test_record_frames(test)));
    cJSON_AddNumberToObject(object, "failures", rc_test_record_failures(test));
    RC_TRY(rc_commands_of_test(report, test, cJSON_AddObjectToObject(object, RC_COMMANDS), err));
    RC_TRY(add_frames(test, listed, object, err));
    add_other_keys(test->details, object);
    return RC_OK;
}

static rc_status add_results(const rc_report_record *report, cJSON *root, rc_error *err)
{
    const rc_report_settings *settings = &report->settings;
    cJSON_AddStringToObject(root, "command", settings->command);
    cJSON_AddItemToObjectCS(root, "name", rc_json_repaired_text(settings->name));
    cJSON_AddStringToObject(root, "status", rc_status_words[report->status]);
    rc_evidence_to_json(&report->total, report->warnings, root);
    cJSON_AddNumberToObject(root, "warning_count", report->total.warnings);
    cJSON_AddNumberToObject(root, "shard", settings->shard);
    cJSON_AddNumberToObject(root, "shards", settings->shards);
    cJSON_AddNumberToObject(root, "tolerance", settings->tolerance);
    cJSON_AddNumberToObject(root, "max_pixels", settings->max_pixels);
    cJSON_AddNumberToObject(root, "picture_bytes", RC_PICTURE_BUDGET);
    cJSON_AddNumberToObject(root, "pictured_frames", RC_MAX_PICTURED_FRAMES);
    int failing = 0;
    for (size_t i = 0; i < report->tests.count; i++)
        failing += report->tests.items[i].status != RC_OK;
    const int listed = (int)rc_ceil_div(MAX_LISTED_FRAMES, RC_MAX(failing, 1));
    cJSON *cases = cJSON_AddArrayToObject(root, "cases");
    for (size_t i = 0; i < report->tests.count; i++)
        RC_TRY(add_case(report, &report->tests.items[i], listed, rc_json_add_object(cases), err));
    return RC_OK;
}

/* With no "<" in it, no name can end its script element. */
static void print_results(FILE *file, const char *json)
{
    while (*json) {
        json += fwrite(json, 1, strcspn(json, "<"), file);
        if (ferror(file))
            return;
        for (; *json == '<'; json++)
            fputs("\\u003c", file);
    }
}

/* Each {{NAME}} in a file stands for another file, and {{}} for the results. */
static void print_file(FILE *file, const char *name, size_t length, const char *json)
{
    const rc_embedded_file *found = rc_embedded_files;
    char path[64];
    snprintf(path, sizeof path, "%s%.*s", FOLDER, (int)length, name);
    while (strcmp(found->path, path) != 0)
        found++;
    const char *text = found->text;
    for (const char *mark; (mark = strstr(text, "{{")); text = strstr(mark, "}}") + 2) {
        fwrite(text, 1, (size_t)(mark - text), file);
        if (mark[2] == '}')
            print_results(file, json);
        else
            print_file(file, mark + 2, strcspn(mark + 2, "}"), json);
    }
    fputs(text, file);
}

static rc_status print_page(FILE *file, const void *root, rc_error *err)
{
    static const char START[] = "index.html";
    char *json = cJSON_PrintUnformatted(root);
    if (!json)
        return rc_out_of_memory(err);
    print_file(file, START, strlen(START), json);
    free(json);
    return RC_OK;
}

rc_status rc_page_save(rc_arena *arena, const rc_report_record *report, const char *path, rc_error *err)
{
    cJSON *root;
    RC_TRY(rc_json_create(arena, &root, err));
    RC_TRY(add_results(report, root, err));
    return rc_file_create(path, print_page, root, err);
}
