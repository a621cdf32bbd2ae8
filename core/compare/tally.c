#include "core/compare/tally.h"

#include "core/base/file.h"
#include "core/base/path.h"
#include "core/compare/folder.h"
#include "core/compare/pixels.h"
#include "core/image/encode.h"
#include "core/json/json.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct rc_tally {
    rc_tally_rules rules;
    cJSON *notes;
    atomic_int counts[RC_VERDICTS];
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;       /* its own, as the creator's may be in use on another thread */
    RC_LIST(rc_result) results;
};

static void release(void *resource)
{
    rc_tally *tally = resource;
    cJSON_Delete(tally->notes);
    rc_arena_free(&tally->arena);
    pthread_mutex_destroy(&tally->lock);
}

rc_status rc_tally_create(rc_arena *arena, const rc_tally_rules *rules, rc_tally **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->rules = *rules;
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_status rc_tally_picture_path(rc_arena *arena, const rc_tally *tally, const char *name, const char **out,
                                rc_error *err)
{
    const char *folder = tally->rules.difference_folder;
    *out = tally->rules.difference_file;
    return folder ? rc_path_join(arena, folder, name, out, err) : RC_OK;
}

static rc_status save_picture(rc_arena *scratch, const rc_tally *tally, const rc_pair *pair, rc_error *err)
{
    const char *path;
    RC_TRY(rc_tally_picture_path(scratch, tally, pair->name, &path, err));
    if (!path)
        return RC_OK;
    rc_image picture;
    RC_TRY(rc_pair_draw_difference(scratch, pair, tally->rules.tolerance, &picture, err));
    RC_TRY(rc_make_parents(path, err));
    return rc_png_save(&picture, path, err);
}

rc_status rc_tally_judge(const rc_tally *tally, const rc_pair *pair, rc_result *out, rc_error *err)
{
    *out = rc_pair_compare(pair, tally->rules.tolerance, tally->rules.max_pixels);
    if (out->verdict != RC_FRAME_MATCH && tally->rules.keep)
        RC_TRY(tally->rules.keep(tally->rules.keeper, pair, tally->rules.tolerance, err));
    if (out->verdict != RC_FRAME_MISMATCH)
        return RC_OK;
    rc_arena scratch = {0};
    const rc_status status = save_picture(&scratch, tally, pair, err);
    rc_arena_free(&scratch);
    return status;
}

static rc_status keep(rc_tally *tally, rc_result result, rc_error *err)
{
    RC_TRY(rc_arena_printf(&tally->arena, &result.name, err, "%s", result.name));
    result.of_suite = tally->rules.of_suite;
    RC_PUSH(&tally->arena, tally->results, result, err);
    tally->counts[result.verdict]++;
    if (result.verdict != RC_FRAME_MATCH && tally->rules.say) {
        const rc_line line = rc_result_line(&result);
        tally->rules.say(tally->rules.context, line.text);
    }
    return RC_OK;
}

rc_status rc_tally_record(rc_tally *tally, const rc_result *result, rc_error *err)
{
    pthread_mutex_lock(&tally->lock);
    const rc_status status = keep(tally, *result, err);
    pthread_mutex_unlock(&tally->lock);
    return status;
}

rc_status rc_tally_add(rc_tally *tally, const rc_pair *pair, rc_error *err)
{
    rc_result result;
    RC_TRY(rc_tally_judge(tally, pair, &result, err));
    return rc_tally_record(tally, &result, err);
}

int rc_tally_count_of(const rc_tally *tally, rc_verdict verdict)
{
    return tally->counts[verdict];
}

int rc_tally_failures(const rc_tally *tally)
{
    int count = 0;
    for (int verdict = RC_FRAME_MISMATCH; verdict < RC_VERDICTS; verdict++)
        count += tally->counts[verdict];
    return count;
}

int rc_tally_count(const rc_tally *tally)
{
    return tally->counts[RC_FRAME_MATCH] + rc_tally_failures(tally);
}

static int by_name(const void *a, const void *b)
{
    return rc_picture_order(((const rc_result *)a)->name, ((const rc_result *)b)->name);
}

const rc_result *rc_tally_results(rc_tally *tally)
{
    if (tally->results.count)
        qsort(tally->results.items, tally->results.count, sizeof(rc_result), by_name);
    return tally->results.items;
}

bool rc_tally_first_mismatch(rc_tally *tally, rc_result *out)
{
    bool found = false;
    pthread_mutex_lock(&tally->lock);
    for (size_t i = 0; i < tally->results.count; i++) {
        const rc_result *result = &tally->results.items[i];
        if (result->verdict == RC_FRAME_MISMATCH && (!found || by_name(result, out) < 0)) {
            *out = *result;
            found = true;
        }
    }
    pthread_mutex_unlock(&tally->lock);
    return found;
}

void rc_tally_annotate(rc_tally *tally, const struct cJSON *notes)
{
    cJSON_Delete(tally->notes);
    tally->notes = cJSON_Duplicate(notes, true);
}

bool rc_tally_fails(const rc_tally *tally)
{
    return rc_tally_failures(tally) || rc_json_get(tally->notes, "status");
}

void rc_tally_to_json(rc_tally *tally, cJSON *object)
{
    for (const cJSON *note = tally->notes ? tally->notes->child : NULL; note; note = note->next)
        if (!rc_json_get(object, note->string))
            cJSON_AddItemToObject(object, note->string, cJSON_Duplicate(note, true));
    cJSON *frames = cJSON_AddArrayToObject(object, "frames");
    pthread_mutex_lock(&tally->lock);
    if (tally->results.count)
        qsort(tally->results.items, tally->results.count, sizeof(rc_result), by_name);
    for (size_t i = 0; i < tally->results.count; i++)
        rc_result_to_json(&tally->results.items[i], rc_json_add_object(frames));
    pthread_mutex_unlock(&tally->lock);
}
