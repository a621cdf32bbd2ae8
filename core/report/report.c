#include "core/report/report.h"

#include "core/base/numbers.h"
#include "core/json/json.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct rc_report {
    rc_report_plan plan;
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;       /* its own, as the creator's may be in use on another thread */
    RC_LIST(rc_case *) cases;
};

static void release(void *resource)
{
    rc_report *report = resource;
    rc_arena_free(&report->arena);
    pthread_mutex_destroy(&report->lock);
}

rc_status rc_report_create(rc_arena *arena, const rc_report_plan *plan, rc_report **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->plan = *plan;
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

static rc_status add_case(rc_report *report, const char *name, const char *run, rc_tally_rules rules,
                          rc_case **out, rc_error *err)
{
    rc_arena *arena = &report->arena;
    rc_case *item;
    RC_NEW(arena, item, 1, err);
    item->report = report;
    RC_TRY(rc_arena_printf(arena, &item->name, err, "%s", name));
    RC_TRY(rc_arena_printf(arena, &item->run, err, "%s", run));
    RC_TRY(rc_tally_create(arena, &rules, &item->tally, err));
    RC_PUSH(arena, report->cases, item, err);
    *out = item;
    return RC_OK;
}

rc_status rc_report_add_case(rc_report *report, const char *name, const char *run,
                             const rc_tally_rules *rules, rc_case **out, rc_error *err)
{
    pthread_mutex_lock(&report->lock);
    const rc_status status = add_case(report, name, run, *rules, out, err);
    pthread_mutex_unlock(&report->lock);
    return status;
}

void rc_case_fail(rc_case *item, rc_status status, const char *message)
{
    rc_error ignored;
    pthread_mutex_lock(&item->report->lock);
    item->status = status;
    if (rc_arena_printf(&item->report->arena, &item->message, &ignored, "%s", message) != RC_OK)
        item->message = "out of memory";
    pthread_mutex_unlock(&item->report->lock);
}

rc_status rc_case_status(const rc_case *item)
{
    return item->status != RC_OK ? item->status : rc_tally_fails(item->tally) ? RC_MISMATCH : RC_OK;
}

rc_status rc_report_status(const rc_report *report)
{
    rc_status worst = RC_OK;
    for (size_t i = 0; i < report->cases.count; i++)
        worst = RC_MAX(worst, rc_case_status(report->cases.items[i]));
    return worst;
}

rc_status rc_report_write(rc_report *report, rc_error *err)
{
    static const char *const WORDS[] = {"match", "mismatch", "error", "error"};
    if (!report->plan.files.json)
        return RC_OK;
    cJSON *root;
    RC_TRY(rc_json_create(&report->arena, &root, err));
    cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
    cJSON_AddStringToObject(root, "status", WORDS[rc_report_status(report)]);
    cJSON *cases = cJSON_AddArrayToObject(root, "cases");
    for (size_t i = 0; i < report->cases.count; i++) {
        const rc_case *item = report->cases.items[i];
        cJSON *object = rc_json_add_object(cases);
        cJSON_AddStringToObject(object, "name", item->name);
        cJSON_AddStringToObject(object, "run", item->run);
        cJSON_AddStringToObject(object, "status", WORDS[rc_case_status(item)]);
        if (item->message)
            cJSON_AddStringToObject(object, "error", item->message);
        rc_tally_to_json(item->tally, object);
    }
    return rc_json_save(root, report->plan.files.json, err);
}
