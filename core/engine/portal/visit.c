/* Nothing is rounded between a corner and its column, so walls and portals that meet leave no gap, however
 * close the eye is to them. */
#include "core/engine/portal/visit.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"

#include <string.h>

enum { EYE_BITS = 25 };

typedef struct traversal {
    rc_visit *visit;
    int width, max_depth;
    /* Rooms are convex, so waiting windows never overlap, and a ring of one a column holds them all. */
    size_t taken, added;
} traversal;

typedef struct camera_point {
    rc_wide aside, ahead; /* on the picture's right edge where they are equal */
} camera_point;

static int64_t from_eye(const rc_visit *visit, rc_corner corner, int axis)
{
    return ((int64_t)corner.at[axis] << EYE_BITS) - visit->eye[axis];
}

static camera_point to_camera(const rc_visit *visit, rc_corner corner)
{
    const rc_wide x = from_eye(visit, corner, 0), z = from_eye(visit, corner, 1);
    return (camera_point){z * visit->ahead[0] - x * visit->ahead[1],
                          x * visit->across[1] - z * visit->across[0]};
}

/* The first column at or right of a point in front of the eye. */
static int project(camera_point point, int width)
{
    if (point.aside <= -point.ahead || point.aside >= point.ahead)
        return point.aside < 0 ? 0 : width;
    return (int)((width * (point.aside + point.ahead) + point.ahead - 1) / (2 * point.ahead));
}

/* numerator / denominator, kept as a whole part and a rest from 0 up to the denominator. */
typedef struct fraction {
    int64_t whole, rest;
} fraction;

static fraction fraction_of(rc_wide numerator, int64_t denominator)
{
    const int64_t whole = (int64_t)(numerator / denominator),
                  rest = (int64_t)(numerator - (rc_wide)whole * denominator);
    return rest < 0 ? (fraction){whole - 1, rest + denominator} : (fraction){whole, rest};
}

/* w is the share of a column's direction that points at the wall's plane, over the distance to that plane. */
static void fill_w_buffer(const traversal *t, rc_seen_wall wall, int axis, int left, int right)
{
    const rc_visit *visit = t->visit;
    const int64_t distance = from_eye(visit, wall.left, axis),
                  denominator = RC_MAX(t->width * (distance < 0 ? -distance : distance), 1);
    const rc_wide scale = (rc_wide)(distance < 0 ? -1 : 1) * ((int64_t)1 << (RC_W_BITS + EYE_BITS - 24));
    fraction w =
        fraction_of(scale * (visit->ahead[axis] * t->width + visit->across[axis] * (2 * left + 1 - t->width)),
                    denominator);
    const fraction step = fraction_of(scale * 2 * visit->across[axis], denominator);
    for (int x = left; x < right; x++) {
        wall.w = RC_MAX(w.whole, 1);
        if (wall.w > visit->walls[x].w)
            visit->walls[x] = wall;
        const bool carry = w.rest + step.rest >= denominator;
        w = (fraction){w.whole + step.whole + carry, w.rest + step.rest - (carry ? denominator : 0)};
    }
}

static void enqueue(traversal *t, rc_window window)
{
    t->visit->queue[t->added++ % (size_t)t->width] = window;
}

static void visit_edge(traversal *t, const rc_corner *corners, const rc_edge *edge, rc_window window)
{
    const rc_seen_wall wall = {0, corners[edge->left], corners[edge->right], edge->type};
    const int axis = wall.left.at[0] != wall.right.at[0]; /* the one that is constant along the wall */
    const bool faces_growing =
        axis == 0 ? wall.right.at[1] > wall.left.at[1] : wall.right.at[0] < wall.left.at[0];
    if ((from_eye(t->visit, wall.left, axis) > 0) != faces_growing)
        return; /* It faces away: its second end would fall left of its first. */

    /* An end behind the eye is cut off at the eye's plane, which is past that side of any picture. */
    const camera_point first = to_camera(t->visit, wall.left), second = to_camera(t->visit, wall.right);
    if (first.ahead <= 0 && second.ahead <= 0)
        return;
    const int left = first.ahead > 0 ? project(first, t->width) : 0;
    const int right = second.ahead > 0 ? project(second, t->width) : t->width;
    const rc_window narrowed = {edge->behind, RC_MAX(left, window.left), RC_MIN(right, window.right),
                                window.depth + 1};
    if (narrowed.left >= narrowed.right)
        return;
    if (edge->behind != RC_NO_ROOM && narrowed.depth <= t->max_depth) {
        enqueue(t, narrowed);
        return;
    }
    fill_w_buffer(t, wall, axis, narrowed.left, narrowed.right);
    t->visit->walls_drawn++;
}

static void aim(const rc_scene *scene, const rc_pose *pose, rc_player eye, rc_visit *visit)
{
    const double cosine = rc_cos_degrees(pose->yaw), sine = rc_sin_degrees(pose->yaw),
                 half_view = rc_tan_degrees(pose->fov / 2);
    const double ahead[2] = {cosine, sine}, across[2] = {-sine * half_view, cosine * half_view};
    for (int i = 0; i < 2; i++) {
        const double scale = RC_Q24_ONE * rc_level_unit(scene->level) / scene->level->cell_size.axis[2 * i];
        visit->eye[i] = 2 * (i ? eye.z : eye.x) + 1;
        visit->ahead[i] = llround(ahead[i] * scale);
        visit->across[i] = llround(across[i] * scale);
    }
}

rc_status rc_visit_rooms(rc_arena *arena, const rc_scene *scene, const rc_rooms *rooms, const rc_pose *pose,
                         rc_player eye, rc_visit *visit, rc_error *err)
{
    if (!visit->walls) {
        RC_NEW(arena, visit->walls, scene->width, err);
        RC_NEW(arena, visit->queue, scene->width, err);
        RC_NEW(arena, visit->stamps, rooms->count, err);
    }
    aim(scene, pose, eye, visit);
    memset(visit->walls, 0, (size_t)scene->width * sizeof *visit->walls);
    visit->stamp++;
    visit->rooms_visited = visit->walls_drawn = 0;

    traversal t = {.visit = visit, .width = scene->width, .max_depth = scene->portal.max_depth};
    const rc_grid *grid = &scene->level->grid;
    const int x = (int)(eye.x >> 24), z = (int)(eye.z >> 24);
    const rc_window whole = {rooms->of_cell[z * grid->width + x], 0, scene->width, 0};
    if (whole.room != RC_NO_ROOM) {
        enqueue(&t, whole);
    } else {
        rc_corner corners[4];
        rc_edge edges[4];
        rc_rooms_outline_cell(rooms, grid, x, z, corners, edges);
        for (int side = 0; side < 4; side++)
            visit_edge(&t, corners, &edges[side], whole);
    }
    /* Each portal leads further from the eye, so a ring of rooms cannot loop. */
    while (t.taken < t.added) {
        const rc_window window = visit->queue[t.taken++ % (size_t)t.width];
        visit->stamps[window.room] = visit->stamp;
        visit->rooms_visited++;
        for (uint32_t i = rooms->first_edges.items[window.room];
             i < rooms->first_edges.items[window.room + 1]; i++)
            visit_edge(&t, rooms->corners.items, &rooms->edges.items[i], window);
    }
    return RC_OK;
}
