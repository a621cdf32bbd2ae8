#include "core/export/hdl_core.h"

#include "core/base/embedded.h"
#include "core/base/path.h"
#include "core/engine/engine.h"
#include "core/export/raycast/raycast.h"
#include "core/export/trace/trace.h"

#include <assert.h>
#include <string.h>

static const rc_hdl_core *const CORES[RC_ENGINE_COUNT] = {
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
    if (scene->transparent)
        return rc_bad_input(err,
                            "%s: background: the HDL core's video has no alpha, so it cannot be transparent",
                            scene->path);
    if (scene->camera.has_ortho)
        return rc_bad_input(err, "%s: ortho: the HDL core draws no parallel view", scene->camera.place);
    const rc_status status = CORES[id]->accepts(scene, err);
    if (status != RC_OK)
        rc_error_prepend(err, "%s: ", scene->path);
    return status;
}

bool rc_hdl_core_draws_windows(const rc_scene *scene)
{
    return CORES[scene->engine]->draws_windows;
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

static rc_status write_sources(const rc_core_writer *writer, const rc_hdl_core *core, rc_error *err)
{
    cJSON *sources = cJSON_AddArrayToObject(writer->bench, "sources");
    const char *last;
    RC_TRY(rc_arena_printf(writer->arena, &last, err, "rtl/%s.sv", core->top(writer->scene)));
    for (const char *const *source = core->sources; *source; source++) {
        const char *name;
        RC_TRY(rc_path_join(writer->arena, "rtl", rc_path_name(*source), &name, err));
        RC_TRY(rc_core_write_file(writer, name, fill_embedded, *source, err));
        cJSON_AddItemToArray(sources, cJSON_CreateString(name));
        if (strcmp(name, last) == 0)
            break;
    }
    return RC_OK;
}

static rc_status write_all(rc_core_writer *writer, const rc_hdl_core *core, rc_error *err)
{
    RC_TRY(rc_json_create(writer->arena, &writer->bench, err));
    cJSON_AddNumberToObject(writer->bench, "version", RC_FORMAT_VERSION);
    cJSON_AddStringToObject(writer->bench, "top", core->top(writer->scene));
    RC_TRY(write_sources(writer, core, err));
    writer->parameters = cJSON_AddObjectToObject(writer->bench, "parameters");
    cJSON_AddStringToObject(writer->bench, "clock", "clk_i");
    cJSON *reset = cJSON_AddObjectToObject(writer->bench, "reset");
    cJSON_AddStringToObject(reset, "port", "rst_i");
    cJSON_AddNumberToObject(reset, "active", 1);
    writer->video = cJSON_AddObjectToObject(writer->bench, "video");
    cJSON_AddStringToObject(writer->video, "hsync", "hsync_o");
    cJSON_AddStringToObject(writer->video, "vsync", "vsync_o");
    cJSON_AddStringToObject(writer->video, "enable", "enable_o");
    cJSON_AddItemToObject(writer->video, "size", cJSON_CreateIntArray(&writer->scene->window[2], 2));
    cJSON_AddNumberToObject(writer->bench, "frames", writer->frame_count);
    cJSON_AddObjectToObject(writer->bench, "inputs");
    if (!cJSON_AddArrayToObject(writer->bench, "changes"))
        return rc_out_of_memory(err);
    RC_TRY(core->write(writer, err));
    return rc_core_write_file(writer, "bench.json", rc_json_print, writer->bench, err);
}

rc_status rc_hdl_core_write(const rc_scene *scene, const int *frames, int count, const char *folder,
                            rc_error *err)
{
    rc_arena arena = {0};
    rc_core_writer writer = {
        .arena = &arena, .scene = scene, .folder = folder, .frames = frames, .frame_count = count};
    const rc_status status = write_all(&writer, CORES[scene->engine], err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_hdl_core_write_readme(const rc_scene *scene, const char *folder, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status =
        rc_core_write_file(&(rc_core_writer){.arena = &arena, .scene = scene, .folder = folder}, "README.md",
                           fill_embedded, CORES[scene->engine]->readme, err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_hdl_core_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                            rc_scene *narrowed, rc_error *err)
{
    *narrowed = *request->world->scene;
    const rc_hdl_core *core = CORES[narrowed->engine];
    if (core->draws_windows)
        memcpy(narrowed->window, (int[]){request->x, request->y, 1, 1}, sizeof narrowed->window);
    return core->probe(arena, request, out, err);
}
