#include "core/compare/results.h"

#include "core/base/file.h"
#include "core/base/path.h"
#include "core/compare/names.h"
#include "core/compare/pixels.h"
#include "core/imageio/png/encode.h"
#include "core/json/json.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct rc_results {
    rc_compare_rules rules;
    atomic_int counts[RC_FRAME_STATUSES];
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;       /* its own, as the creator's may be in use on another thread */
    RC_LIST(rc_frame_result) frames;
    bool warned[RC_CAVEATS];
    bool *warned_of_box; /* for each box of the regions */
};

static void release(void *resource)
{
    rc_results *results = resource;
    rc_arena_free(&results->arena);
    pthread_mutex_destroy(&results->lock);
}

rc_status rc_results_create(rc_arena *arena, const rc_compare_rules *rules, rc_results **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->rules = *rules;
    if (rules->regions)
        RC_NEW(arena, (*out)->warned_of_box, rules->regions->boxes.count, err);
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

rc_status rc_results_picture_path(rc_arena *arena, const rc_results *results, const char *name,
                                  const char **out, rc_error *err)
{
    const char *folder = results->rules.difference_folder;
    *out = results->rules.difference_file;
    const rc_picture_name png = rc_picture_name_as_png(name);
    return folder ? rc_path_join(arena, folder, png.text, out, err) : RC_OK;
}

static rc_status save_picture(rc_arena *scratch, const rc_results *results, const rc_pair *pair,
                              rc_error *err)
{
    const char *path;
    RC_TRY(rc_results_picture_path(scratch, results, pair->name, &path, err));
    if (!path)
        return RC_OK;
    rc_image picture;
    RC_TRY(rc_pair_draw_difference(scratch, pair, results->rules.tolerance, &picture, err));
    RC_TRY(rc_make_parents(path, err));
    return rc_png_save(&picture, path, err);
}

static rc_status compare(rc_arena *scratch, const rc_results *results, rc_pair pair, rc_frame_result *out,
                         rc_error *err)
{
    const rc_compare_rules *rules = &results->rules;
    RC_TRY(rc_rules_compare(scratch, rules, &pair, out, err));
    if (out->status != RC_FRAME_MATCH && rules->keep)
        RC_TRY(rules->keep(rules->keeper, &pair, rules->tolerance, err));
    if (out->status == RC_FRAME_MATCH || pair.without_difference_picture ||
        !rc_pair_difference_size(&pair, (int[2]){0}))
        return RC_OK;
    return save_picture(scratch, results, &pair, err);
}

rc_status rc_results_compare(const rc_results *results, const rc_pair *pair, rc_frame_result *out,
                             rc_error *err)
{
    rc_arena scratch = {0};
    const rc_status status = compare(&scratch, results, *pair, out, err);
    rc_arena_free(&scratch);
    return status;
}

static void warn_of_boxes(rc_results *results, const rc_frame_result *result)
{
    const rc_regions *regions = results->rules.regions;
    const int *size = result->actual_size;
    for (size_t i = 0; regions && result->status <= RC_FRAME_MISMATCH && i < regions->boxes.count; i++) {
        const rc_pixel_box box = regions->boxes.items[i];
        if (results->warned_of_box[i] ||
            (box.right >= 0 && box.bottom >= 0 && box.left < size[0] && box.top < size[1]))
            continue;
        rc_text text = {""};
        rc_box_describe(box, &text);
        rc_warn(results->rules.warnings,
                "the box %s to ignore is outside a frame of %dx%d, so it leaves nothing out", text.text,
                size[0], size[1]);
        results->warned_of_box[i] = true;
    }
}

static void warn_once(rc_results *results, const rc_frame_result *result)
{
    for (rc_caveat caveat = 0; caveat < RC_CAVEATS; caveat++)
        if (result->caveats[caveat] && !results->warned[caveat]) {
            const rc_text line = rc_frame_result_warning(result, caveat);
            rc_warn(results->rules.warnings, "%s", line.text);
            results->warned[caveat] = true;
        }
}

static rc_status keep(rc_results *results, rc_frame_result result, rc_error *err)
{
    RC_TRY(rc_arena_printf(&results->arena, &result.name, err, "%s", result.name));
    result.of_suite = results->rules.of_suite;
    RC_PUSH(&results->arena, results->frames, result, err);
    results->counts[result.status]++;
    warn_once(results, &result);
    warn_of_boxes(results, &result);
    if (result.status != RC_FRAME_MATCH && results->rules.say) {
        const rc_text line = rc_frame_result_line(&result);
        results->rules.say(results->rules.context, line.text);
    }
    return RC_OK;
}

rc_status rc_results_record(rc_results *results, const rc_frame_result *result, rc_error *err)
{
    pthread_mutex_lock(&results->lock);
    const rc_status status = keep(results, *result, err);
    pthread_mutex_unlock(&results->lock);
    return status;
}

rc_status rc_results_add(rc_results *results, const rc_pair *pair, rc_error *err)
{
    rc_frame_result result;
    RC_TRY(rc_results_compare(results, pair, &result, err));
    return rc_results_record(results, &result, err);
}

const rc_compare_rules *rc_results_rules(const rc_results *results)
{
    return &results->rules;
}

int rc_results_count_of(const rc_results *results, rc_frame_status status)
{
    return results->counts[status];
}

int rc_results_failures(const rc_results *results)
{
    int count = 0;
    for (int status = RC_FRAME_MISMATCH; status < RC_FRAME_STATUSES; status++)
        count += results->counts[status];
    return count;
}

int rc_results_count(const rc_results *results)
{
    return results->counts[RC_FRAME_MATCH] + rc_results_failures(results);
}

static int by_name(const void *a, const void *b)
{
    return rc_picture_order(((const rc_frame_result *)a)->name, ((const rc_frame_result *)b)->name);
}

const rc_frame_result *rc_results_frames(rc_results *results)
{
    if (results->frames.count)
        qsort(results->frames.items, results->frames.count, sizeof(rc_frame_result), by_name);
    return results->frames.items;
}

bool rc_results_first_mismatch(rc_results *results, rc_frame_result *out)
{
    bool found = false;
    pthread_mutex_lock(&results->lock);
    for (size_t i = 0; i < results->frames.count; i++) {
        const rc_frame_result *result = &results->frames.items[i];
        if (result->status == RC_FRAME_MISMATCH && (!found || by_name(result, out) < 0)) {
            *out = *result;
            found = true;
        }
    }
    pthread_mutex_unlock(&results->lock);
    return found;
}

void rc_results_to_json(rc_results *results, cJSON *object)
{
    cJSON *frames = cJSON_AddArrayToObject(object, "frames");
    pthread_mutex_lock(&results->lock);
    if (results->frames.count)
        qsort(results->frames.items, results->frames.count, sizeof(rc_frame_result), by_name);
    for (size_t i = 0; i < results->frames.count; i++)
        rc_frame_result_to_json(&results->frames.items[i], rc_json_add_object(frames));
    pthread_mutex_unlock(&results->lock);
}
