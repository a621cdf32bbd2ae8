#include "core/engine/trace/trace.h"

#include "core/engine/solid/shade.h"
#include "core/engine/trace/nearest.h"

typedef struct tile_memory {
    rc_sighting sightings[RC_TILE_PIXELS];
    uint32_t triangles[RC_TILE_PIXELS], depths[RC_TILE_PIXELS];
} tile_memory;

static rc_stage_rules rules_for(const rc_scene *scene)
{
    return (rc_stage_rules){"trace", scene->trace.word_bits, scene->color_bits,
                            scene->trace.shadows && scene->shading, scene->trace.bounces};
}

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    const rc_mesh *objects = &scene->objects;
    if (objects->strokes.count > 0)
        return rc_bad_input(err, "%s: trace cannot draw points or lines, only triangles",
                            objects->finishes.items[objects->strokes.items[0].finish].place);
    const rc_stage_rules rules = rules_for(scene);
    return rc_stage_accepts(scene, &rules, err);
}

static rc_status accepts_pose(const rc_scene *scene, const rc_pose *pose, rc_error *err)
{
    const rc_stage_rules rules = rules_for(scene);
    return rc_stage_accepts_pose(scene, &rules, pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    const rc_stage_rules rules = rules_for(world->scene);
    world->frame_size = sizeof(rc_stage_frame);
    world->scratch_size = sizeof(tile_memory);
    return rc_stage_prepare(arena, &rules, world, err);
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const rc_stage_frame *frame = memory;
    tile_memory *tile = scratch;
    const bool touched = rc_trace_nearest(world->data, frame, part, tile->sightings);
    for (int i = 0; touched && i < RC_TILE_PIXELS; i++) {
        tile->triangles[i] = (uint32_t)tile->sightings[i];
        tile->depths[i] = (uint32_t)(tile->sightings[i] >> 32);
    }
    rc_shade_tile(world->data, frame, rc_tile_rect(&frame->lens, part),
                  &(rc_tile_view){touched ? tile->triangles : NULL, tile->depths, RC_TILE_WIDTH}, target);
}

const rc_engine rc_trace_engine = {accepts, accepts_pose, prepare, rc_stage_setup, draw, NULL};
