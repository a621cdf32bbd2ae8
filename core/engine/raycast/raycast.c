#include "core/engine/raycast/raycast.h"

#include "core/engine/columns/renderer.h"
#include "core/engine/raycast/ray.h"

typedef struct raycaster {
    rc_column_renderer renderer;
    rc_caster caster;
} raycaster;

typedef struct raycast_frame {
    rc_column_frame columns;
    rc_camera_plane plane;
} raycast_frame;

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    if (scene->overlay && scene->overlay->rooms)
        return rc_bad_input(err, "overlay.rooms: raycast has no rooms to show");
    return rc_column_renderer_accepts("raycast", scene, err);
}

static rc_status accepts_frame(const rc_scene *scene, const rc_frame_state *state, rc_error *err)
{
    return rc_view_accepts_pose("raycast", scene, &state->pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    raycaster *engine;
    RC_NEW(arena, engine, 1, err);
    engine->caster = rc_caster_from(world->scene);
    world->data = engine;
    world->frame_size = sizeof(raycast_frame);
    return rc_column_renderer_prepare(arena, world, &engine->renderer, err);
}

static rc_status setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                       rc_error *err)
{
    const raycaster *engine = world->data;
    raycast_frame *frame = memory;
    RC_TRY(rc_column_renderer_setup(arena, &engine->renderer, state, &frame->columns, err));
    frame->plane = rc_camera_plane_from(&engine->caster, &state->pose, frame->columns.view.eye.yaw);
    const rc_sprite_view from = {&frame->columns.view, frame->columns.tangents, .frame = state->frame};
    return rc_project_sprites(arena, world->scene, &from, &frame->columns.sprites, err);
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const raycaster *engine = world->data;
    const raycast_frame *frame = memory;
    rc_strip strip;
    rc_column_renderer_begin(&engine->renderer, part, &strip);
    rc_cast_strip(&engine->caster, &engine->renderer.surfaces, &frame->columns.view, &frame->plane, &strip);
    rc_column_renderer_draw(&engine->renderer, &frame->columns, &strip, scratch, target);
}

const rc_engine rc_raycast_engine = {accepts, accepts_frame, prepare, setup, draw, NULL};
