#include "core/engine/trace/trace.h"

#include "core/engine/trace/nearest.h"
#include "core/engine/triangles/compositing/composite.h"
#include "core/engine/triangles/coverage.h"
#include "core/engine/triangles/pipeline.h"
#include "core/engine/triangles/shading/shade.h"

static rc_pipeline_options options_for(const rc_scene *scene)
{
    /* With no lighting to come before, `color_bits` waits for the fog. */
    const int base_bits = scene->fog && !scene->shading ? 8 : scene->color_bits;
    return (rc_pipeline_options){"trace",
                                 scene->trace.word_bits,
                                 base_bits,
                                 scene->trace.shadows && scene->shading,
                                 scene->trace.bounces,
                                 !scene->camera.has_ortho};
}

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    const rc_mesh *objects = &scene->objects;
    if (objects->lines.count > 0 && objects->triangles.count == 0 && !scene->level)
        return rc_bad_input(
            err, "%s: trace cannot draw points or lines, only triangles",
            objects->material_instances.items[objects->lines.items[0].material_instance].place);
    const rc_pipeline_options options = options_for(scene);
    return rc_pipeline_accepts(scene, &options, err);
}

static rc_status accepts_frame(const rc_scene *scene, const rc_frame_state *state, rc_error *err)
{
    const rc_pipeline_options options = options_for(scene);
    return rc_pipeline_accepts_pose(scene, &options, &state->pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    const rc_pipeline_options options = options_for(world->scene);
    world->frame_size = sizeof(rc_prepared_frame);
    return rc_pipeline_prepare(arena, &options, world, err);
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const rc_prepared_frame *frame = memory;
    const rc_prepared_scene *prepared = frame->posed;
    const rc_cpu cpu = world->scene->cpu;
    const rc_rect tile = rc_tile_rect(&frame->camera, part);
    rc_visibility_buffer *visibility = rc_tile_bin(&frame->tiles, part).count > 0 ? scratch : NULL;
    if (visibility)
        RC_VARIANT(cpu, rc_trace_nearest)(prepared, frame, part, visibility);
    RC_VARIANT(cpu, rc_shade_tile)(prepared, frame, tile, visibility, target);
    if (!prepared->composites) {
        if (target->coverage)
            RC_VARIANT(cpu, rc_cover_triangles)(tile, visibility, target);
        return;
    }
    rc_tile_buffer buffer;
    RC_VARIANT(cpu, rc_find_depths)(frame, tile, visibility, &buffer);
    RC_VARIANT(cpu, rc_composite_tile)(frame, &buffer, target);
}

const rc_engine rc_trace_engine = {accepts, accepts_frame, prepare, rc_pipeline_setup, draw, NULL};
