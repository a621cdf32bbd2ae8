#include "core/engine/trace/trace.h"

#include "core/engine/trace/nearest.h"
#include "core/engine/triangles/shading/shade.h"

static rc_stage_rules rules_for(const rc_scene *scene)
{
    return (rc_stage_rules){"trace",
                            scene->trace.word_bits,
                            scene->color_bits,
                            scene->trace.shadows && scene->shading,
                            scene->trace.bounces,
                            true};
}

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    const rc_mesh *objects = &scene->objects;
    if (objects->strokes.count > 0)
        return rc_bad_input(
            err, "%s: trace cannot draw points or lines, only triangles",
            objects->material_instances.items[objects->strokes.items[0].material_instance].place);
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
    return rc_stage_prepare(arena, &rules, world, err);
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const rc_stage_frame *frame = memory;
    const rc_cpu cpu = world->scene->cpu;
    rc_canvas *canvas = rc_tiles_members(&frame->tiles, part).count > 0 ? scratch : NULL;
    if (canvas)
        RC_VARIANT(cpu, rc_trace_nearest)(world->data, frame, part, canvas);
    RC_VARIANT(cpu, rc_shade_tile)(world->data, frame, rc_tile_rect(&frame->lens, part), canvas, target);
}

const rc_engine rc_trace_engine = {accepts, accepts_pose, prepare, rc_stage_setup, draw, NULL};
