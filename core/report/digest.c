#include "core/report/digest.h"

#include "core/base/numbers.h"
#include "core/report/junit.h"
#include "core/report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const rc_status_words[] = {"match", "mismatch", "error", "error", NULL};

bool rc_plan_has_cases(const rc_report_plan *plan)
{
    return strcmp(plan->command, "test") == 0;
}

bool rc_frame_fails(const cJSON *frame)
{
    return rc_json_word(frame, "status", rc_frame_status_words) != RC_FRAME_MATCH;
}

const char *rc_frame_message(const cJSON *frame)
{
    const char *message = rc_json_text(frame, "message");
    return message ? message : rc_json_text(frame, "status");
}

int rc_entry_failures(const rc_entry *entry)
{
    int count = 0;
    for (const cJSON *frame = rc_entry_frames(entry)->child; frame; frame = frame->next)
        count += rc_frame_fails(frame);
    return count;
}

void rc_entry_add_status(const rc_entry *entry, cJSON *object)
{
    cJSON_AddStringToObject(object, "status", rc_status_words[entry->status]);
    if (entry->message)
        cJSON_AddStringToObject(object, entry->status > RC_MISMATCH ? "error" : "message", entry->message);
    if (entry->status > RC_MISMATCH)
        cJSON_AddNumberToObject(object, "exit", entry->status);
}

rc_status rc_digest_status(const rc_digest *digest)
{
    rc_status worst = RC_OK;
    for (size_t i = 0; i < digest->entries.count; i++)
        worst = RC_MAX(worst, digest->entries.items[i].status);
    return worst;
}

double rc_digest_seconds(const rc_digest *digest)
{
    double sum = 0;
    for (size_t i = 0; i < digest->entries.count; i++)
        sum += digest->entries.items[i].seconds;
    return sum;
}

static void add_seconds(cJSON *object, double seconds)
{
    cJSON_AddNumberToObject(object, "seconds", round(seconds * 1000) / 1000);
}

static void add_shard(const rc_digest *digest, cJSON *root)
{
    const rc_report_plan *plan = &digest->plan;
    cJSON *shard = cJSON_AddObjectToObject(root, "shard");
    cJSON_AddNumberToObject(shard, "number", plan->shard);
    cJSON_AddNumberToObject(shard, "count", plan->shards);
    cJSON_AddStringToObject(shard, "command", plan->command);
    cJSON_AddStringToObject(shard, "name", plan->name);
    cJSON_AddNumberToObject(shard, "tolerance", plan->tolerance);
    cJSON_AddNumberToObject(shard, "max_pixels", plan->max_pixels);
    add_seconds(shard, rc_digest_seconds(digest));
}

static void add_details(const rc_entry *entry, cJSON *object)
{
    for (cJSON *item = entry->details->child; item; item = item->next)
        cJSON_AddItemReferenceToObject(object, item->string, item);
}

static void add_case(const rc_entry *entry, cJSON *object)
{
    cJSON_AddStringToObject(object, "name", entry->name);
    cJSON_AddStringToObject(object, "run", entry->run);
    rc_entry_add_status(entry, object);
    add_seconds(object, entry->seconds);
    add_details(entry, object);
}

static rc_status save_json(rc_arena *arena, const rc_digest *digest, rc_error *err)
{
    const bool alone = !rc_plan_has_cases(&digest->plan) && digest->entries.count == 1;
    cJSON *root;
    RC_TRY(rc_json_create(arena, &root, err));
    cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
    if (alone)
        rc_entry_add_status(digest->entries.items, root);
    else
        cJSON_AddStringToObject(root, "status", rc_status_words[rc_digest_status(digest)]);
    if (digest->plan.shards)
        add_shard(digest, root);
    if (alone) {
        add_details(digest->entries.items, root);
    } else {
        cJSON *cases = cJSON_AddArrayToObject(root, "cases");
        for (size_t i = 0; i < digest->entries.count; i++)
            add_case(&digest->entries.items[i], rc_json_add_object(cases));
    }
    return rc_json_save(root, digest->plan.files.json, err);
}

static rc_status attach_pictures(rc_arena *arena, const rc_digest *digest, rc_error *err)
{
    const size_t count = digest->entries.count;
    rc_album **albums;
    RC_NEW(arena, albums, count, err);
    for (size_t i = 0; i < count; i++)
        albums[i] = digest->entries.items[i].album;
    rc_albums_share(albums, count);
    for (size_t i = 0; i < count; i++)
        RC_TRY(rc_album_attach(albums[i], rc_entry_frames(&digest->entries.items[i]), err));
    return RC_OK;
}

static int by_name_and_run(const void *a, const void *b)
{
    const rc_entry *first = a, *second = b;
    const int order = strverscmp(first->name, second->name);
    return order ? order : strcmp(first->run, second->run);
}

rc_status rc_digest_write(rc_arena *arena, rc_digest *digest, rc_error *err)
{
    const rc_report_files *files = &digest->plan.files;
    if (digest->entries.count)
        qsort(digest->entries.items, digest->entries.count, sizeof(rc_entry), by_name_and_run);
    if (files->junit)
        RC_TRY(rc_file_create(files->junit, rc_junit_print, digest, err));
    if (files->json && !digest->plan.shards)
        RC_TRY(save_json(arena, digest, err));
    /* A shard's JSON carries its pictures, so that it is all that a merge needs. */
    RC_TRY(attach_pictures(arena, digest, err));
    if (files->json && digest->plan.shards)
        RC_TRY(save_json(arena, digest, err));
    return files->html ? rc_page_save(arena, digest, files->html, err) : RC_OK;
}
