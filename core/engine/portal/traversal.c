/* Nothing is rounded between a corner and its column, so walls and portals that meet leave no gap, however
 * close the eye is to them. */
#include "core/engine/portal/traversal.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"

#include <string.h>

typedef struct search {
    rc_portal_traversal *traversal;
    int width, max_depth;
    /* Rooms are convex, so queued windows never overlap, and a ring buffer of one for each column holds them
     * all. */
    size_t taken, added;
} search;

typedef struct camera_point {
    rc_int128 aside, ahead; /* on the picture's right edge where they are equal */
} camera_point;

static int64_t from_eye(const rc_portal_traversal *traversal, rc_grid_corner corner, int axis)
{
    return ((int64_t)corner.at[axis] << RC_EYE_BITS) - traversal->eye[axis];
}

static camera_point offset_to_camera(const rc_portal_traversal *traversal, const int64_t offset[2])
{
    const rc_int128 x = offset[0], z = offset[1];
    return (camera_point){z * traversal->ahead[0] - x * traversal->ahead[1],
                          x * traversal->across[1] - z * traversal->across[0]};
}

static camera_point to_camera(const rc_portal_traversal *traversal, rc_grid_corner corner)
{
    return offset_to_camera(
        traversal, (const int64_t[]){from_eye(traversal, corner, 0), from_eye(traversal, corner, 1)});
}

/* The first column at or right of a point in front of the eye. */
static int project(camera_point point, int width)
{
    if (point.aside <= -point.ahead || point.aside >= point.ahead)
        return point.aside < 0 ? 0 : width;
    return (int)((width * (point.aside + point.ahead) + point.ahead - 1) / (2 * point.ahead));
}

/* numerator / denominator, kept as a quotient and a remainder from 0 up to the denominator. */
typedef struct fraction {
    int64_t whole, rest;
} fraction;

static fraction fraction_of(rc_int128 numerator, int64_t denominator)
{
    const int64_t whole = (int64_t)(numerator / denominator),
                  rest = (int64_t)(numerator - (rc_int128)whole * denominator);
    return rest < 0 ? (fraction){whole - 1, rest + denominator} : (fraction){whole, rest};
}

/* w is the component of a column's direction towards the wall's plane, over the distance to that plane. */
static void fill_w_buffer(const search *s, rc_visible_wall wall, int axis, int64_t distance, int left,
                          int right)
{
    const rc_portal_traversal *traversal = s->traversal;
    const int64_t denominator = RC_MAX(s->width * (distance < 0 ? -distance : distance), 1);
    const rc_int128 scale =
        (rc_int128)(distance < 0 ? -1 : 1) * ((int64_t)1 << (RC_W_BITS + RC_EYE_BITS - 24));
    fraction w = fraction_of(
        scale * (traversal->ahead[axis] * s->width + traversal->across[axis] * (2 * left + 1 - s->width)),
        denominator);
    const fraction step = fraction_of(scale * 2 * traversal->across[axis], denominator);
    for (int x = left; x < right; x++) {
        wall.w = RC_MAX(w.whole, 1);
        if (wall.w > traversal->walls[x].w)
            traversal->walls[x] = wall;
        const bool carry = w.rest + step.rest >= denominator;
        w = (fraction){w.whole + step.whole + carry, w.rest + step.rest - (carry ? denominator : 0)};
    }
}

static void enqueue(search *s, rc_portal_window window)
{
    s->traversal->queue[s->added++ % (size_t)s->width] = window;
}

/* The columns of a window that show a segment, given from left to right. An end behind the eye is clipped at
 * the eye's plane, which projects past that side of any picture. */
static rc_portal_window narrow(const search *s, rc_portal_window window, camera_point first,
                               camera_point second)
{
    const int left = first.ahead > 0 ? project(first, s->width) : 0;
    const int right = second.ahead > 0 ? project(second, s->width) : first.ahead > 0 ? s->width : 0;
    return (rc_portal_window){window.room, RC_MAX(left, window.left), RC_MIN(right, window.right),
                              window.depth};
}

static void visit_edge(search *s, const rc_grid_corner *corners, const rc_room_edge *edge,
                       rc_portal_window window)
{
    const rc_visible_wall wall = {0, corners[edge->left], corners[edge->right], edge->type};
    const int axis = wall.left.at[0] != wall.right.at[0]; /* the one that is constant along the wall */
    const bool faces_growing =
        axis == 0 ? wall.right.at[1] > wall.left.at[1] : wall.right.at[0] < wall.left.at[0];
    if ((from_eye(s->traversal, wall.left, axis) > 0) != faces_growing)
        return; /* back-face culling */

    const rc_portal_window narrowed =
        narrow(s, (rc_portal_window){edge->behind, window.left, window.right, window.depth + 1},
               to_camera(s->traversal, wall.left), to_camera(s->traversal, wall.right));
    if (narrowed.left >= narrowed.right)
        return;
    if (edge->behind != RC_NO_ROOM && narrowed.depth <= s->max_depth) {
        enqueue(s, narrowed);
        return;
    }
    fill_w_buffer(s, wall, axis, from_eye(s->traversal, wall.left, axis), narrowed.left, narrowed.right);
    s->traversal->walls_drawn++;
}

static void visit_room(search *s, const rc_rooms *rooms, rc_portal_window window)
{
    const uint32_t *edges = &rooms->first_edges.items[window.room];
    for (uint32_t i = edges[0]; i < edges[1] && window.left < window.right; i++)
        visit_edge(s, rooms->corners.items, &rooms->edges.items[i], window);
}

/* A door's sheet is a wall, and what it leaves of the window is a portal to the rest of its cell. */
static void visit_door(search *s, const rc_rooms *rooms, const rc_door *door, uint32_t opening,
                       rc_portal_window window)
{
    const int axis = !door->x_face, side = door->x_face;
    rc_visible_wall sheet = {.left = {{(int16_t)door->cell[0], (int16_t)door->cell[1]}},
                             .type = (uint16_t)(RC_FIRST_DOOR_TYPE + window.room)};
    sheet.right = sheet.left;
    sheet.right.at[side]++;
    int64_t ends[2][2];
    ends[0][axis] = ends[1][axis] = from_eye(s->traversal, sheet.left, axis) + (1 << (RC_EYE_BITS - 1));
    ends[0][side] = from_eye(s->traversal, sheet.left, side) + ((int64_t)opening << (RC_EYE_BITS - 16));
    ends[1][side] = from_eye(s->traversal, sheet.right, side);
    const bool grows_rightwards = (ends[0][axis] > 0) == door->x_face;
    const rc_portal_window shut = narrow(s, window, offset_to_camera(s->traversal, ends[!grows_rightwards]),
                                         offset_to_camera(s->traversal, ends[grows_rightwards]));
    if (shut.left >= shut.right) {
        visit_room(s, rooms, window);
        return;
    }
    fill_w_buffer(s, sheet, axis, ends[0][axis], shut.left, shut.right);
    s->traversal->walls_drawn++;
    visit_room(s, rooms, (rc_portal_window){window.room, window.left, shut.left, window.depth});
    visit_room(s, rooms, (rc_portal_window){window.room, shut.right, window.right, window.depth});
}

static void set_up_camera(const rc_scene *scene, const rc_pose *pose, rc_player eye,
                          rc_portal_traversal *traversal)
{
    const double cosine = rc_cos_degrees(pose->yaw), sine = rc_sin_degrees(pose->yaw),
                 half_view = rc_tan_degrees(pose->fov / 2);
    const double ahead[2] = {cosine, sine}, across[2] = {-sine * half_view, cosine * half_view};
    for (int i = 0; i < 2; i++) {
        const double scale = RC_Q24_ONE * rc_level_unit(scene->level) / scene->level->cell_size.axis[2 * i];
        traversal->eye[i] = 2 * (i ? eye.z : eye.x) + 1;
        traversal->ahead[i] = llround(ahead[i] * scale);
        traversal->across[i] = llround(across[i] * scale);
    }
}

rc_status rc_traverse_portals(rc_arena *arena, const rc_scene *scene, const rc_rooms *rooms,
                              const rc_pose *pose, const rc_view *view, rc_portal_traversal *traversal,
                              rc_error *err)
{
    const rc_player eye = view->eye;
    if (!traversal->walls) {
        RC_NEW(arena, traversal->walls, scene->width, err);
        RC_NEW(arena, traversal->queue, scene->width, err);
        RC_NEW(arena, traversal->last_visited, rooms->count, err);
    }
    set_up_camera(scene, pose, eye, traversal);
    memset(traversal->walls, 0, (size_t)scene->width * sizeof *traversal->walls);
    traversal->frame_number++;
    traversal->rooms_visited = traversal->walls_drawn = 0;

    search s = {.traversal = traversal, .width = scene->width, .max_depth = scene->portal.max_depth};
    const rc_grid *grid = &scene->level->grid;
    const int x = (int)(eye.x >> 24), z = (int)(eye.z >> 24);
    const rc_portal_window whole = {rooms->of_cell[z * grid->width + x], 0, scene->width, 0};
    if (whole.room != RC_NO_ROOM) {
        enqueue(&s, whole);
    } else {
        rc_grid_corner corners[4];
        rc_room_edge edges[4];
        rc_rooms_outline_cell(rooms, grid, x, z, corners, edges);
        for (int side = 0; side < 4; side++)
            visit_edge(&s, corners, &edges[side], whole);
    }
    /* Each portal leads further from the eye, so a ring of rooms cannot loop. */
    while (s.taken < s.added) {
        const rc_portal_window window = traversal->queue[s.taken++ % (size_t)s.width];
        traversal->last_visited[window.room] = traversal->frame_number;
        traversal->rooms_visited++;
        if (window.room < scene->level->doors.count)
            visit_door(&s, rooms, &scene->level->doors.items[window.room], view->openings[window.room],
                       window);
        else
            visit_room(&s, rooms, window);
    }
    return RC_OK;
}
