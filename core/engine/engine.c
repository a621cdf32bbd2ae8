#include "core/engine/engine.h"

#include "core/base/text.h"
#include "core/engine/portal/portal.h"
#include "core/engine/raster/raster.h"
#include "core/engine/raycast/raycast.h"
#include "core/engine/trace/trace.h"

static const rc_engine *const ENGINES[RC_ENGINE_COUNT] = {[RC_RAYCAST] = &rc_raycast_engine,
                                                          [RC_TRACE] = &rc_trace_engine,
                                                          [RC_PORTAL] = &rc_portal_engine,
                                                          [RC_RASTER] = &rc_raster_engine};

/* Supersampling: an engine draws each sample as a pixel, and the renderer averages and quantizes them. */
static rc_scene sampled_scene(const rc_scene *scene)
{
    rc_scene sampled = *scene;
    if (scene->samples > 1) {
        sampled.width *= scene->samples;
        sampled.height *= scene->samples;
        sampled.color_bits = 8;
    }
    return sampled;
}

rc_status rc_engine_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err)
{
    const rc_scene sampled = sampled_scene(scene);
    if (ENGINES[id]->accepts(&sampled, err) != RC_OK) {
        rc_error_prepend(err, "%s: ", scene->path);
        return RC_BAD_INPUT;
    }
    rc_playback playback = {.camera = &scene->camera};
    for (int frame = 0; frame < scene->frames; frame++) {
        const rc_frame_state state = rc_playback_state(&playback, frame);
        if (ENGINES[id]->accepts_frame(&sampled, &state, err) != RC_OK) {
            rc_error_prepend(err, "%s: frame %d: ", scene->camera.place, frame);
            return RC_BAD_INPUT;
        }
    }
    return RC_OK;
}

void rc_engine_suggest(const rc_scene *scene, rc_error *err)
{
    const char *able[RC_ENGINE_COUNT + 1] = {0};
    int count = 0;
    rc_error ignored;
    for (int id = 0; id < RC_ENGINE_COUNT; id++)
        if (rc_engine_accepts((rc_engine_id)id, scene, &ignored) == RC_OK)
            able[count++] = rc_engine_names[id];
    if (count > 0) {
        rc_error_append(err, "; the C model can draw this scene with the engine ");
        rc_error_append_words(err, able);
    }
}

rc_status rc_world_create(rc_arena *arena, const rc_scene *scene, rc_world *out, rc_error *err)
{
    if (rc_engine_accepts(scene->engine, scene, err) != RC_OK) {
        rc_engine_suggest(scene, err);
        return RC_BAD_INPUT;
    }
    rc_scene *sampled;
    RC_NEW(arena, sampled, 1, err);
    *sampled = sampled_scene(scene);
    *out = (rc_world){.engine = ENGINES[scene->engine], .scene = sampled, .color_bits = scene->color_bits};
    return out->engine->prepare(arena, out, err);
}
