#include "core/suite/test_input.h"

#include "core/base/path.h"
#include "core/engine/engine.h"
#include "core/export/hdl_core.h"
#include "core/scene/scene_reader.h"
#include "core/suite/document.h"

static rc_status load_scene(rc_arena *arena, const rc_suite *suite, const rc_suite_case *suite_case,
                            rc_scene_overrides overrides, rc_test_input *out, rc_error *err)
{
    rc_json file;
    rc_document_kind kind;
    RC_TRY(rc_document_read(arena, suite_case->scene, &file, &kind, err));
    if (kind == RC_BENCH_DOCUMENT)
        return rc_bad_input(err, "%s: is a bench; give it as \"bench\", not as \"scene\"", file.path);
    int size[2] = {0};
    rc_json_ints(rc_json_get(suite_case->item, "size"), 2, size);
    overrides.width = size[0];
    overrides.height = size[1];
    overrides.engine = rc_json_text(suite_case->item, "engine");
    const cJSON *camera = rc_json_get(suite_case->item, "camera");
    if (cJSON_IsString(camera)) {
        RC_TRY(rc_path_resolve(arena, suite->file.path, camera->valuestring, &overrides.camera, err));
    } else if (camera) {
        cJSON_DeleteItemFromObjectCaseSensitive(file.root, "camera");
        if (!cJSON_AddItemToObject(file.root, "camera", cJSON_Duplicate(camera, true)))
            return rc_out_of_memory(err);
    }
    rc_scene *scene;
    RC_NEW(arena, scene, 1, err);
    out->scene = scene;
    return rc_scene_from_json(arena, &file, &overrides, scene, err);
}

static rc_status load_bench(rc_arena *arena, const char *path, const rc_scene_overrides *base,
                            rc_test_input *out, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_json_read(arena, path, &file, err));
    if (!rc_json_is_bench(&file))
        return rc_bad_input(err, "%s: has no \"top\", so it is no bench; give a scene as \"scene\"", path);
    rc_bench *bench;
    RC_NEW(arena, bench, 1, err);
    out->bench = bench;
    RC_TRY(rc_json_set_all(arena, &file, &rc_bench_type, base->settings, err));
    return rc_bench_from_json(arena, &file, base->files, bench, err);
}

rc_status rc_test_input_load(rc_arena *arena, const rc_suite *suite, const rc_suite_case *suite_case,
                             const rc_scene_overrides *base, rc_test_input *out, rc_error *err)
{
    *out = (rc_test_input){0};
    RC_TRY_AT(&suite->file, suite_case->item, err,
              suite_case->bench ? load_bench(arena, suite_case->bench, base, out, err)
                                : load_scene(arena, suite, suite_case, *base, out, err));
    const cJSON *frames = rc_json_get(suite_case->item, "frames");
    const char *list = cJSON_GetStringValue(frames);
    if (cJSON_IsNumber(frames))
        RC_TRY(rc_arena_printf(arena, &list, err, "%d", frames->valueint));
    const int total = out->bench ? out->bench->frames : out->scene->frames;
    RC_TRY_AT(&suite->file, frames, err, rc_frames_choose(arena, list, total, &out->frames, err));
    rc_input_files *files = rc_test_input_files(out);
    RC_TRY(rc_regions_add_all(arena, &out->regions, &suite_case->boxes, files, err));
    if (suite_case->mask)
        RC_TRY_AT(&suite->file, rc_json_get(suite_case->item, "mask"), err,
                  rc_regions_add_mask(arena, &out->regions, suite_case->mask, files, err));
    return RC_OK;
}

rc_status rc_test_input_check(const rc_test_input *input, const rc_suite_case *suite_case, rc_error *err)
{
    const rc_scene *scene = input->scene;
    if (!scene ||
        (suite_case->simulates ? rc_hdl_core_accepts : rc_engine_accepts)(scene->engine, scene, err) == RC_OK)
        return RC_OK;
    rc_engine_suggest(scene, err);
    return RC_BAD_INPUT;
}

rc_input_files *rc_test_input_files(const rc_test_input *input)
{
    return input->bench ? input->bench->files : input->scene->files;
}
