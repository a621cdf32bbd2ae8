#include "core/report/report.h"

#include "core/base/numbers.h"
#include "core/base/utf8.h"
#include "core/report/digest.h"

#include <pthread.h>
#include <string.h>

struct rc_report {
    rc_report_plan plan;
    rc_shelf *shelf;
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
    RC_TRY(rc_shelf_create(arena, &(*out)->shelf, err));
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

static rc_status add_case(rc_report *report, const char *name, const char *run, rc_compare_rules rules,
                          rc_case **out, rc_error *err)
{
    rc_arena *arena = &report->arena;
    rc_case *item;
    RC_NEW(arena, item, 1, err);
    item->report = report;
    RC_TRY(rc_arena_printf(arena, &item->name, err, "%s", name));
    RC_TRY(rc_arena_printf(arena, &item->run, err, "%s", run));
    RC_TRY(rc_album_create(report->shelf, &item->album, err));
    if (report->plan.files.html || (report->plan.files.json && report->plan.shards)) {
        rules.keep = rc_album_keep;
        rules.keeper = item->album;
    }
    rules.of_suite = rc_plan_has_cases(&report->plan);
    RC_TRY(rc_results_create(arena, &rules, &item->results, err));
    RC_PUSH(arena, report->cases, item, err);
    *out = item;
    return RC_OK;
}

rc_status rc_report_add_case(rc_report *report, const char *name, const char *run,
                             const rc_compare_rules *rules, rc_case **out, rc_error *err)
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
    return item->status != RC_OK ? item->status : rc_results_fails(item->results) ? RC_MISMATCH : RC_OK;
}

rc_status rc_report_status(const rc_report *report)
{
    rc_status worst = RC_OK;
    for (size_t i = 0; i < report->cases.count; i++)
        worst = RC_MAX(worst, rc_case_status(report->cases.items[i]));
    return worst;
}

static rc_status repair(rc_arena *arena, const char **text, rc_error *err)
{
    if (!*text)
        return RC_OK;
    const size_t size = strlen(*text) * strlen(RC_REPLACEMENT_CHARACTER) + 1;
    char *repaired;
    RC_NEW(arena, repaired, size, err);
    rc_utf8_repair(*text, false, repaired, size);
    *text = repaired;
    return RC_OK;
}

static rc_status repair_notes(rc_arena *arena, cJSON *notes, rc_error *err)
{
    for (cJSON *item = notes->child; item; item = item->next) {
        const char *text = cJSON_GetStringValue(item);
        RC_TRY(repair(arena, &text, err));
        if (text && !cJSON_SetValuestring(item, text))
            return rc_out_of_memory(err);
        if (!item->string || strcmp(item->string, "frames") != 0)
            RC_TRY(repair_notes(arena, item, err));
    }
    return RC_OK;
}

static rc_status add_entry(rc_arena *arena, const rc_case *item, rc_digest *digest, rc_error *err)
{
    rc_entry entry = {item->name,           item->run,     item->message,
                      rc_case_status(item), item->seconds, .album = item->album};
    RC_TRY(repair(arena, &entry.name, err));
    RC_TRY(repair(arena, &entry.message, err));
    RC_TRY(rc_json_create(arena, &entry.details, err));
    rc_results_to_json(item->results, entry.details);
    if (!rc_entry_frames(&entry))
        return rc_out_of_memory(err);
    cJSON_DeleteItemFromObjectCaseSensitive(entry.details, "status");
    RC_TRY(repair_notes(arena, entry.details, err));
    RC_PUSH(arena, digest->entries, entry, err);
    return RC_OK;
}

rc_status rc_report_write(rc_report *report, rc_error *err)
{
    const rc_report_files *files = &report->plan.files;
    if (!files->json && !files->junit && !files->html)
        return RC_OK;
    rc_digest digest = {.plan = report->plan};
    RC_TRY(repair(&report->arena, &digest.plan.name, err));
    for (size_t i = 0; i < report->cases.count; i++)
        RC_TRY(add_entry(&report->arena, report->cases.items[i], &digest, err));
    return rc_digest_write(&report->arena, &digest, err);
}
