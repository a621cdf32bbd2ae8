#include "core/engine/raycast/raycast.h"

#include "core/engine/columns/painter.h"
#include "core/engine/raycast/ray.h"

typedef struct raycaster {
    rc_painter painter;
    rc_caster caster;
} raycaster;

typedef struct raycast_frame {
    rc_painter_frame paint;
    rc_fan fan;
} raycast_frame;

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    if (scene->overlay && scene->overlay->rooms)
        return rc_bad_input(err, "overlay.rooms: raycast has no rooms to show");
    return rc_view_accepts("raycast", scene, err);
}

static rc_status accepts_pose(const rc_scene *scene, const rc_pose *pose, rc_error *err)
{
    return rc_view_accepts_pose("raycast", scene, pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    raycaster *engine;
    RC_NEW(arena, engine, 1, err);
    engine->caster = rc_caster_from(world->scene);
    world->data = engine;
    world->frame_size = sizeof(raycast_frame);
    return rc_painter_prepare(arena, world, &engine->painter, err);
}

static rc_status setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                       rc_error *err)
{
    const raycaster *engine = world->data;
    raycast_frame *frame = memory;
    RC_TRY(rc_painter_setup(arena, &engine->painter, pose, &frame->paint, err));
    frame->fan = rc_fan_from(&engine->caster, pose, frame->paint.view.eye.yaw);
    return RC_OK;
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const raycaster *engine = world->data;
    const raycast_frame *frame = memory;
    rc_strip strip;
    rc_painter_begin(&engine->painter, part, &strip);
    rc_cast_strip(&engine->caster, &engine->painter.surfaces, &frame->paint.view, &frame->fan, &strip);
    rc_painter_draw(&engine->painter, &frame->paint, &strip, scratch, target);
}

const rc_engine rc_raycast_engine = {accepts, accepts_pose, prepare, setup, draw, NULL};
