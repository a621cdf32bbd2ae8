#include "core/engine/portal/portal.h"

#include "core/base/numbers.h"
#include "core/engine/columns/renderer.h"
#include "core/engine/portal/sprite_culling.h"

typedef struct portal_world {
    rc_column_renderer renderer;
    rc_rooms rooms;
} portal_world;

typedef struct portal_frame {
    rc_column_frame columns;
    rc_portal_traversal traversal;
} portal_frame;

static rc_status accepts(const rc_scene *scene, rc_error *err)
{
    RC_TRY(rc_column_renderer_accepts("portal", scene, err));
    if (scene->level->wrap)
        return rc_bad_input(err, "level.wrap: portal cannot repeat a level without end");
    return RC_OK;
}

static rc_status accepts_frame(const rc_scene *scene, const rc_frame_state *state, rc_error *err)
{
    return rc_view_accepts_pose("portal", scene, &state->pose, err);
}

static rc_status prepare(rc_arena *arena, rc_world *world, rc_error *err)
{
    portal_world *engine;
    RC_NEW(arena, engine, 1, err);
    world->data = engine;
    world->frame_size = sizeof(portal_frame);
    RC_TRY(rc_rooms_build(arena, world->scene->level, &engine->rooms, err));
    return rc_column_renderer_prepare(arena, world, &engine->renderer, err);
}

static rc_status setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                       rc_error *err)
{
    const portal_world *engine = world->data;
    portal_frame *frame = memory;
    RC_TRY(rc_column_renderer_setup(arena, &engine->renderer, state, &frame->columns, err));
    RC_TRY(rc_traverse_portals(arena, world->scene, &engine->rooms, &state->pose, &frame->columns.view,
                               &frame->traversal, err));
    if (world->scene->overlay && world->scene->overlay->rooms)
        frame->columns.markers.rooms = (rc_map_rooms){engine->rooms.of_cell, frame->traversal.last_visited,
                                                      frame->traversal.frame_number};
    const rc_visited_rooms visited = {world->scene->level, &engine->rooms, &frame->traversal};
    const rc_sprite_view from = {&frame->columns.view, frame->columns.tangents, state->frame,
                                 rc_sprite_in_visited_room, &visited};
    return rc_project_sprites(arena, world->scene, &from, &frame->columns.sprites, err);
}

/* The texture coordinate within a cell, in Q0.16 from the wall's left. Using the column's own depth makes it
 * perspective-correct. */
static uint32_t wall_u(const rc_portal_traversal *traversal, const rc_visible_wall *wall, int axis,
                       int64_t depth, int64_t ray)
{
    const int64_t position = (traversal->eye[axis] >> 1) + (depth * ray >> 16),
                  left = (int64_t)wall->left.at[axis] << 24;
    const int64_t length = ((int64_t)wall->right.at[axis] << 24) - left;
    const int64_t along =
        length > 0 ? RC_CLAMP(position - left, 0, length - 1) : RC_CLAMP(left - position, 0, -length - 1);
    return (uint32_t)(along >> 8 & 0xffff);
}

static rc_column column_at(const portal_world *engine, const portal_frame *frame, int x, int64_t screen_x)
{
    const rc_portal_traversal *traversal = &frame->traversal;
    const rc_view *view = &frame->columns.view;
    const rc_visible_wall *wall = &traversal->walls[x];
    const int64_t depth = (((int64_t)2 << (RC_W_BITS + 16)) / RC_MAX(wall->w, 1) + 1) / 2;
    int64_t ray[2];
    for (int i = 0; i < 2; i++)
        ray[i] = traversal->ahead[i] + (traversal->across[i] * screen_x >> 30);
    const bool x_face = wall->left.at[0] == wall->right.at[0];
    const uint16_t type = depth >= view->near && depth <= view->far ? wall->type : 0;
    uint32_t along = type ? wall_u(traversal, wall, x_face, depth, ray[x_face]) : 0;
    if (type >= RC_FIRST_DOOR_TYPE)
        along -= RC_MIN(along, view->openings[type - RC_FIRST_DOOR_TYPE]);
    return (rc_column){rc_times_ratio((uint32_t)RC_MIN(depth, view->far), view->row_scale),
                       (uint16_t)(along * engine->renderer.surfaces.walls[0][type].width >> 16),
                       type,
                       x_face,
                       (uint16_t)along,
                       (int32_t)ray[0],
                       (int32_t)ray[1],
                       (uint32_t)RC_MIN(depth, view->far)};
}

static void draw(const rc_world *world, const void *memory, int part, void *scratch, const rc_image *target)
{
    const portal_world *engine = world->data;
    const portal_frame *frame = memory;
    const int64_t half_column = ((int64_t)1 << 46) / target->width;
    rc_strip strip;
    rc_column_renderer_begin(&engine->renderer, part, &strip);
    for (int x = strip.left; x < strip.left + strip.width; x++)
        strip.columns[x - strip.left] =
            column_at(engine, frame, x, (2 * x + 1 - target->width) * half_column >> 16);
    rc_column_renderer_draw(&engine->renderer, &frame->columns, &strip, scratch, target);
}

static void count(const void *memory, rc_counters *counters)
{
    const portal_frame *frame = memory;
    const rc_portal_traversal *traversal = &frame->traversal;
    counters->sprites_drawn += (int64_t)frame->columns.sprites.count;
    counters->rooms_visited += traversal->rooms_visited;
    counters->walls_drawn += traversal->walls_drawn;
}

const rc_engine rc_portal_engine = {accepts, accepts_frame, prepare, setup, draw, count};
