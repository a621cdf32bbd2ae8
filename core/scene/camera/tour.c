/* Only operations that IEEE 754 defines exactly are used, so poses are the same on every machine. */
#include "core/scene/camera/tour.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/camera/pathfinding.h"
#include "core/scene/level/doors.h"

#include <string.h>

/* The distance that the camera keeps from walls, in cells. A doorway allows 0.5. */
#define WALL_MARGIN 0.45
/* Turning this far takes as long as crossing a cell. */
#define DEGREES_PER_CELL 45.0

enum { POINTS_PER_WAYPOINT = 4, LOOK_AHEAD = 1, PATH_PASSES = 16, YAW_PASSES = 32 };

static const rc_field FIELDS[] = {
    {"reach", RC_INTEGER(1, 128), "48", "The tour stays within this many cells of its start, along x and z."},
    {0},
};

const rc_type rc_tour_type = {RC_KIND_RECORD, .name = "tour", .fields = FIELDS};

static double yaw_of(const rc_level *level, int heading)
{
    const int *step = rc_heading_steps[heading];
    return rc_atan2_degrees(step[1] * level->cell_size.z, step[0] * level->cell_size.x);
}

static int nearest_heading(const rc_level *level, double yaw)
{
    int best = 0;
    for (int heading = 1; heading < RC_HEADINGS; heading++)
        if (fabs(remainder(yaw_of(level, heading) - yaw, 360)) <
            fabs(remainder(yaw_of(level, best) - yaw, 360)))
            best = heading;
    return best;
}

/* Straight lines between the middles of the waypoints' cells, with the start pose at both ends. */
static void subdivide(const rc_level *level, const rc_waypoints *waypoints, rc_tour_point start,
                      rc_tour *tour)
{
    rc_tour_point *points = tour->points, from = start;
    for (size_t i = 0; i <= waypoints->count; i++) {
        const rc_waypoint *waypoint = &waypoints->items[RC_MIN(i, waypoints->count - 1)];
        rc_tour_point to = start;
        if (i < waypoints->count)
            to = (rc_tour_point){waypoint->x + 0.5, waypoint->z + 0.5, yaw_of(level, waypoint->heading), 0};
        to.yaw = from.yaw + remainder(to.yaw - from.yaw, 360);
        for (int part = 0; part < POINTS_PER_WAYPOINT; part++) {
            const double t = (double)part / POINTS_PER_WAYPOINT;
            *points++ =
                (rc_tour_point){from.x + (to.x - from.x) * t, from.z + (to.z - from.z) * t, to.yaw, 0};
        }
        from = to;
    }
    *points = from;
    for (size_t i = 1; i + LOOK_AHEAD < tour->count; i++)
        tour->points[i].yaw = tour->points[i + LOOK_AHEAD].yaw;
    tour->points[0].yaw = start.yaw;
}

static void push_from_walls(const rc_grid *grid, rc_tour_point *point)
{
    const int x = (int)point->x, z = (int)point->z;
    for (int heading = 0; heading < RC_HEADINGS; heading++) {
        const int i = x + rc_heading_steps[heading][0], j = z + rc_heading_steps[heading][1];
        if (rc_grid_is_air(grid, i, j))
            continue;
        const double dx = point->x - RC_CLAMP(point->x, i, i + 1),
                     dz = point->z - RC_CLAMP(point->z, j, j + 1);
        const double distance = sqrt(dx * dx + dz * dz);
        if (distance > 0 && distance < WALL_MARGIN) {
            point->x += dx * (WALL_MARGIN / distance - 1);
            point->z += dz * (WALL_MARGIN / distance - 1);
        }
    }
}

static double blurred(double before, double here, double after)
{
    return (before + 2 * here + after) / 4;
}

/* A pass moves a point by much less than WALL_MARGIN, so it is pushed back before it can enter a wall. */
static void smooth(const rc_grid *grid, rc_tour *tour)
{
    for (int pass = 0; pass < YAW_PASSES; pass++) {
        rc_tour_point before = tour->points[0];
        for (rc_tour_point *point = tour->points + 1; point < tour->points + tour->count - 1; point++) {
            const rc_tour_point here = *point;
            point->yaw = blurred(before.yaw, here.yaw, point[1].yaw);
            if (pass < PATH_PASSES) {
                point->x = blurred(before.x, here.x, point[1].x);
                point->z = blurred(before.z, here.z, point[1].z);
                push_from_walls(grid, point);
            }
            before = here;
        }
    }
}

static void measure_arc_length(rc_tour *tour)
{
    const rc_vec3 size = tour->cell_size;
    for (rc_tour_point *point = tour->points + 1; point < tour->points + tour->count; point++) {
        const double turn = (point->yaw - point[-1].yaw) / DEGREES_PER_CELL * fmin(size.x, size.z);
        point->time = point[-1].time + rc_vec_length(rc_vec((point->x - point[-1].x) * size.x, turn,
                                                            (point->z - point[-1].z) * size.z));
    }
}

/* A sprite that stands still and reaches below the eye is a wall, unless there is no way round it. */
static void fill_sprite_cells(const rc_sprites *sprites, const rc_tour *tour, rc_waypoint start,
                              rc_grid *grid)
{
    for (size_t i = 0; i < sprites->tracks.count; i++) {
        const rc_vec3 at = rc_sprite_at(sprites, i, 0).position;
        const double x = floor(at.x / tour->cell_size.x), z = floor(at.z / tour->cell_size.z);
        if (sprites->tracks.items[i].count == 1 && at.y <= tour->start.position.y && x >= 0 && z >= 0 &&
            x < grid->width && z < grid->depth && (x != start.x || z != start.z) &&
            rc_grid_can_fill(grid, (int)x, (int)z))
            grid->cells[(int)z * grid->width + (int)x] = 1;
    }
}

/* To a tour, a door that may be shut is a wall, unless the tour starts in it. */
static rc_status find_passable(rc_arena *scratch, const rc_level *level, const rc_sprites *sprites,
                               const rc_tour *tour, rc_waypoint start, rc_grid *out, rc_error *err)
{
    *out = level->grid;
    if (level->doors.count == 0 && sprites->tracks.count == 0)
        return RC_OK;
    RC_NEW(scratch, out->cells, out->width * out->depth, err);
    memcpy(out->cells, level->grid.cells, (size_t)out->width * (size_t)out->depth);
    for (size_t i = 0; i < level->doors.count; i++) {
        const rc_door *door = &level->doors.items[i];
        out->cells[door->cell[1] * out->width + door->cell[0]] = !rc_door_is_always_passable(door);
    }
    out->cells[start.z * out->width + start.x] = 0;
    fill_sprite_cells(sprites, tour, start, out);
    return RC_OK;
}

static rc_status plan(rc_arena *arena, rc_arena *scratch, const rc_level *level, const rc_sprites *sprites,
                      int reach, rc_tour *tour, rc_error *err)
{
    const rc_grid *grid = &level->grid;
    rc_tour_point start = {tour->start.position.x / level->cell_size.x,
                           tour->start.position.z / level->cell_size.z, tour->start.yaw, 0};
    if (level->wrap) {
        start.x -= floor(start.x / grid->width) * grid->width;
        start.z -= floor(start.z / grid->depth) * grid->depth;
    }
    const bool inside = start.x >= 0 && start.z >= 0 && start.x < grid->width && start.z < grid->depth;
    if (!inside || !rc_grid_is_air(grid, (int)start.x, (int)start.z))
        return rc_bad_input(err, "the tour starts %s; start in an air cell",
                            inside ? "inside a wall" : "outside the level");
    const rc_waypoint first = {(int)start.x, (int)start.z, nearest_heading(level, start.yaw)};
    rc_waypoints waypoints;
    rc_grid passable;
    RC_TRY(find_passable(scratch, level, sprites, tour, first, &passable, err));
    RC_TRY(rc_find_round_trip(scratch, &passable, first, reach, &waypoints, err));
    tour->count = (waypoints.count + 1) * POINTS_PER_WAYPOINT + 1;
    RC_NEW(arena, tour->points, tour->count, err);
    subdivide(level, &waypoints, start, tour);
    smooth(&passable, tour);
    measure_arc_length(tour);
    return RC_OK;
}

rc_status rc_tour_plan(rc_arena *arena, const rc_level *level, const rc_sprites *sprites,
                       const rc_pose *start, int reach, double speed, rc_tour *out, rc_error *err)
{
    *out = (rc_tour){.start = *start, .cell_size = level->cell_size};
    rc_arena scratch = {0};
    const rc_status status = plan(arena, &scratch, level, sprites, reach, out, err);
    rc_arena_free(&scratch);
    if (status == RC_OK)
        out->frames = fmax(1, ceil(out->points[out->count - 1].time / speed));
    return status;
}

/* A Catmull-Rom spline through four values, between the middle two. */
static double catmull_rom(double a, double b, double c, double d, double t)
{
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

rc_pose rc_tour_pose(const rc_tour *tour, int frame)
{
    const rc_tour_point *points = tour->points;
    const double time = points[tour->count - 1].time * fmod(frame, tour->frames) / tour->frames;
    rc_pose pose = tour->start;
    if (time == 0)
        return pose;
    size_t low = 0, high = tour->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(points[middle].time <= time ? &low : &high) = middle;
    }
    const rc_tour_point *a = &points[low - (low > 0)], *b = &points[low], *c = &points[high],
                        *d = &points[RC_MIN(high + 1, tour->count - 1)];
    const double t = (time - b->time) / (c->time - b->time);
    /* As offsets from the start, which may be in any copy of a wrapped level. */
    pose.position.x += (catmull_rom(a->x, b->x, c->x, d->x, t) - points->x) * tour->cell_size.x;
    pose.position.z += (catmull_rom(a->z, b->z, c->z, d->z, t) - points->z) * tour->cell_size.z;
    pose.yaw = catmull_rom(a->yaw, b->yaw, c->yaw, d->yaw, t);
    return pose;
}
