#include "core/export/hdl_core.h"

#include "core/base/embedded.h"
#include "core/base/path.h"
#include "core/engine/engine.h"
#include "core/export/kit.h"

#include <assert.h>
#include <string.h>

static const rc_core *const CORES[RC_ENGINE_COUNT] = {
    [RC_RAYCAST] = &rc_raycast_core, [RC_TRACE] = &rc_trace_core};

bool rc_engine_has_hdl_core(rc_engine_id id)
{
    return CORES[id] != NULL;
}

rc_status rc_hdl_core_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err)
{
    if (!CORES[id])
        return rc_bad_input(err, "%s: engine: %s has no HDL core", scene->path, rc_engine_names[id]);
    RC_TRY(rc_engine_accepts(id, scene, err));
    if (scene->samples > 1)
        return rc_bad_input(err, "%s: samples: the HDL core takes one sample a pixel, not %d", scene->path,
                            scene->samples * scene->samples);
    const rc_status status = CORES[id]->accepts(scene, err);
    if (status != RC_OK)
        rc_error_prepend(err, "%s: ", scene->path);
    return status;
}

double rc_hdl_core_icarus_seconds(const rc_scene *scene)
{
    return CORES[scene->engine]->icarus_seconds(scene);
}

bool rc_hdl_core_frames_are_independent(const rc_scene *scene)
{
    return scene->camera.motion != RC_INPUTS;
}

static rc_status fill_embedded(FILE *file, const void *path, rc_error *err)
{
    (void)err;
    const rc_embedded_file *embedded = rc_embedded_files;
    while (embedded->path && strcmp(embedded->path, path) != 0)
        embedded++;
    assert(embedded->path);
    fputs(embedded->text, file);
    return RC_OK;
}

static rc_status write_sources(const rc_kit *kit, const rc_core *core, rc_error *err)
{
    cJSON *sources = cJSON_AddArrayToObject(kit->bench, "sources");
    for (const char *const *source = core->sources; *source; source++) {
        const char *name;
        RC_TRY(rc_path_join(kit->arena, "rtl", rc_path_name(*source), &name, err));
        RC_TRY(rc_kit_write_file(kit, name, fill_embedded, *source, err));
        cJSON_AddItemToArray(sources, cJSON_CreateString(name));
    }
    return RC_OK;
}

static rc_status write_all(rc_kit *kit, const rc_core *core, rc_error *err)
{
    RC_TRY(rc_json_create(kit->arena, &kit->bench, err));
    cJSON_AddNumberToObject(kit->bench, "version", RC_FORMAT_VERSION);
    cJSON_AddStringToObject(kit->bench, "top", core->top);
    RC_TRY(write_sources(kit, core, err));
    kit->parameters = cJSON_AddObjectToObject(kit->bench, "parameters");
    cJSON_AddStringToObject(kit->bench, "clock", "clk_i");
    cJSON *reset = cJSON_AddObjectToObject(kit->bench, "reset");
    cJSON_AddStringToObject(reset, "port", "rst_i");
    cJSON_AddNumberToObject(reset, "active", 1);
    kit->video = cJSON_AddObjectToObject(kit->bench, "video");
    cJSON_AddStringToObject(kit->video, "hsync", "hsync_o");
    cJSON_AddStringToObject(kit->video, "vsync", "vsync_o");
    cJSON_AddStringToObject(kit->video, "enable", "enable_o");
    cJSON_AddItemToObject(kit->video, "size", cJSON_CreateIntArray(&kit->scene->window[2], 2));
    cJSON_AddNumberToObject(kit->bench, "frames", kit->frame_count);
    cJSON_AddObjectToObject(kit->bench, "inputs");
    if (!cJSON_AddArrayToObject(kit->bench, "changes"))
        return rc_out_of_memory(err);
    RC_TRY(core->pack(kit, err));
    return rc_kit_write_file(kit, "bench.json", rc_json_print, kit->bench, err);
}

rc_status rc_hdl_core_write(const rc_scene *scene, const int *frames, int count, const char *folder,
                            rc_error *err)
{
    rc_arena arena = {0};
    rc_kit kit = {.arena = &arena, .scene = scene, .folder = folder, .frames = frames, .frame_count = count};
    const rc_status status = write_all(&kit, CORES[scene->engine], err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_hdl_core_write_readme(const rc_scene *scene, const char *folder, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = rc_kit_write_file(&(rc_kit){.arena = &arena, .scene = scene, .folder = folder},
                                               "README.md", fill_embedded, CORES[scene->engine]->readme, err);
    rc_arena_free(&arena);
    return status;
}
