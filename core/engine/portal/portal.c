#include "core/engine/portal/portal.h"

#include "core/base/numbers.h"
#include "core/engine/columns/painter.h"
#include "core/engine/portal/visit.h"

typedef struct portal_world {
    rc_painter painter;
    rc_rooms rooms;
} portal_world;

typedef struct portal_frame {
    rc_painter_frame paint;
    rc_visit visit;
} portal_frame;

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    RC_TRY(rc_view_accepts("portal", scene, err));
    if (scene->level->wrap)
        return rc_bad_input(err, "level.wrap: portal cannot repeat a level without end");
    return RC_OK;
}

static rc_status accepts_pose(const rc_scene *scene, const rc_pose *pose, rc_error *err)
{
    return rc_view_accepts_pose("portal", scene, pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    portal_world *engine;
    RC_NEW(arena, engine, 1, err);
    world->data = engine;
    world->frame_size = sizeof(portal_frame);
    RC_TRY(rc_rooms_build(arena, &world->scene->level->grid, &engine->rooms, err));
    return rc_painter_prepare(arena, world, &engine->painter, err);
}

static rc_status setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                       rc_error *err)
{
    const portal_world *engine = world->data;
    portal_frame *frame = memory;
    RC_TRY(rc_painter_setup(arena, &engine->painter, pose, &frame->paint, err));
    RC_TRY(
        rc_visit_rooms(arena, world->scene, &engine->rooms, pose, frame->paint.view.eye, &frame->visit, err));
    if (world->scene->overlay && world->scene->overlay->rooms)
        frame->paint.marks.rooms =
            (rc_map_rooms){engine->rooms.of_cell, frame->visit.stamps, frame->visit.stamp};
    return RC_OK;
}

/* Q0.16 within a cell, from the wall's left. Going by the column's own depth makes it perspective-correct. */
static uint32_t place_along(const rc_visit *visit, const rc_seen_wall *wall, int axis, int64_t depth,
                            int64_t ray)
{
    const int64_t place = (visit->eye[axis] >> 1) + (depth * ray >> 16),
                  left = (int64_t)wall->left.at[axis] << 24;
    const int64_t length = ((int64_t)wall->right.at[axis] << 24) - left;
    const int64_t along =
        length > 0 ? RC_CLAMP(place - left, 0, length - 1) : RC_CLAMP(left - place, 0, -length - 1);
    return (uint32_t)(along >> 8 & 0xffff);
}

static rc_column column_at(const portal_world *engine, const portal_frame *frame, int x, int64_t screen_place)
{
    const rc_visit *visit = &frame->visit;
    const rc_view *view = &frame->paint.view;
    const rc_seen_wall *wall = &visit->walls[x];
    const int64_t depth = (((int64_t)2 << (RC_W_BITS + 16)) / RC_MAX(wall->w, 1) + 1) / 2;
    int64_t ray[2];
    for (int i = 0; i < 2; i++)
        ray[i] = visit->ahead[i] + (visit->across[i] * screen_place >> 30);
    const bool x_face = wall->left.at[0] == wall->right.at[0];
    const uint8_t type = depth >= view->near && depth <= view->far ? wall->type : 0;
    const uint32_t along = type ? place_along(visit, wall, x_face, depth, ray[x_face]) : 0;
    return (rc_column){rc_times_ratio((uint32_t)RC_MIN(depth, view->far), view->row_scale),
                       along * engine->painter.surfaces.walls[0][type].width >> 16,
                       type,
                       x_face,
                       (uint16_t)along,
                       (int32_t)ray[0],
                       (int32_t)ray[1]};
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const portal_world *engine = world->data;
    const portal_frame *frame = memory;
    const int64_t half_column = ((int64_t)1 << 46) / target->width;
    rc_strip strip;
    rc_painter_begin(&engine->painter, part, &strip);
    for (int x = strip.left; x < strip.left + strip.width; x++)
        strip.columns[x - strip.left] =
            column_at(engine, frame, x, (2 * x + 1 - target->width) * half_column >> 16);
    rc_painter_draw(&engine->painter, &frame->paint, &strip, scratch, target);
}

static void count(const void *memory, rc_counters *counters)
{
    const rc_visit *visit = &((const portal_frame *)memory)->visit;
    counters->rooms_visited += visit->rooms_visited;
    counters->walls_drawn += visit->walls_drawn;
}

const rc_engine rc_portal_engine = {accepts, accepts_pose, prepare, setup, draw, count};
