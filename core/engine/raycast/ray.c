#include "core/engine/raycast/ray.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/fixed/newton.h"
#include "core/scene/level/doors.h"

/* Lengths along a ray are Q16.16: depths if planar, distances if angular. */
typedef struct ray {
    rc_signed direction[2]; /* Q8.24 cells per unit of length */
    uint32_t spacing[2];    /* the length from one grid line to the next */
    uint32_t near, far;
} ray;

typedef struct hit {
    uint32_t length;
    uint32_t along; /* Q0.16: from the wall's left edge */
    uint16_t type;
    bool x_face;
} hit;

rc_caster rc_caster_from(const rc_scene *scene)
{
    rc_caster caster = {.scene = scene, .half_column = rc_fixed_from(1.0 / scene->width, 30)};
    for (int i = 0; i < 2; i++) {
        const double units = scene->level->cell_size.axis[2 * i] / rc_level_unit(scene->level);
        caster.cells_per_unit[i] = rc_fixed_from(1 / units, 30);
        caster.units_per_cell[i] = rc_fixed_from(units, 16);
    }
    return caster;
}

static rc_signed in_cells(const rc_caster *caster, int axis, rc_signed units)
{
    return (rc_signed){rc_scale(units.magnitude, caster->cells_per_unit[axis], 30), units.negative};
}

rc_camera_plane rc_camera_plane_from(const rc_caster *caster, const rc_pose *pose, rc_angle yaw)
{
    if (caster->scene->raycast.angular)
        return (rc_camera_plane){.half_view = rc_angle_from(pose->fov / 2)};
    const rc_signed cosine = rc_cosine(&caster->scene->trig, yaw), sine = rc_sine(&caster->scene->trig, yaw);
    const uint32_t half_view = rc_fixed_from(rc_tan_degrees(pose->fov / 2), 24);
    return (rc_camera_plane){
        half_view,
        {in_cells(caster, 0, cosine), in_cells(caster, 1, sine)},
        {in_cells(caster, 0, (rc_signed){rc_scale(sine.magnitude, half_view, 24), !sine.negative}),
         in_cells(caster, 1, (rc_signed){rc_scale(cosine.magnitude, half_view, 24), cosine.negative})},
    };
}

/* The DDA's state along one axis. */
typedef struct dda_axis {
    int cell, heading, count;
    uint32_t behind; /* Q8.24: how much of the eye's cell lies behind it */
    int crossed;
    uint64_t next; /* the length to the next grid line */
} dda_axis;

static inline dda_axis dda_axis_from(int64_t eye, int count, rc_signed direction, uint32_t spacing)
{
    const uint32_t fraction = (uint32_t)eye % RC_Q24_ONE;
    const uint32_t behind = direction.negative ? RC_Q24_ONE - fraction : fraction;
    return (dda_axis){(int)(eye >> 24),
                      direction.negative ? -1 : 1,
                      count,
                      behind,
                      0,
                      rc_scale(RC_Q24_ONE - behind, spacing, 24)};
}

/* Steps into the next cell. False if that leaves the level. */
static inline bool cross_line(dda_axis *axis, uint32_t spacing, bool wrap)
{
    axis->next += spacing;
    axis->crossed++;
    axis->cell += axis->heading;
    if (axis->cell >= 0 && axis->cell < axis->count)
        return true;
    axis->cell -= axis->heading * axis->count;
    return wrap;
}

/* The texture coordinate along the wall, in Q0.16. `side` is the axis that runs along it. The clamp keeps a
 * ray that grazes a corner on this cell. */
static inline uint32_t wall_u(dda_axis side, uint32_t length, uint32_t direction, bool mirrored)
{
    const int64_t within =
        (int64_t)(side.behind >> 8) + rc_scale(length, direction, 24) - (int64_t)side.crossed * RC_Q16_ONE;
    const int64_t along = mirrored ? RC_Q16_ONE - within : within;
    return (uint32_t)RC_CLAMP(along, 0, RC_Q16_ONE - 1);
}

/* Whether the ray meets the sheet of a door in the cell that it entered at that length. The sheet is half a
 * spacing before the next grid line. */
static inline bool meet_door(const rc_level *level, const rc_view *view, const ray *r, dda_axis x, dda_axis z,
                             uint64_t entered, hit *out)
{
    const rc_door *door = rc_level_door_at(level, x.cell, z.cell);
    if (!door)
        return false;
    const dda_axis side = door->x_face ? z : x;
    const int64_t length = (int64_t)(door->x_face ? x.next : z.next) - r->spacing[!door->x_face] / 2;
    if (length < (int64_t)RC_MAX(entered, r->near) || length > (int64_t)RC_MIN(side.next, r->far))
        return false;
    const size_t index = (size_t)(door - level->doors.items);
    const uint32_t along =
        wall_u(side, (uint32_t)length, r->direction[door->x_face].magnitude, side.heading < 0);
    *out = (hit){(uint32_t)length, along - view->openings[index], (uint16_t)(RC_FIRST_DOOR_TYPE + index),
                 door->x_face};
    return along >= view->openings[index];
}

/* The DDA: crosses the grid lines of constant x and of constant z, the nearer first. Each step moves to a
 * neighbouring cell, so no rounding can slip a ray between two walls that touch at a corner. */
RC_INLINE hit dda(const rc_level *level, const rc_view *view, const ray *r)
{
    const rc_player eye = view->eye;
    dda_axis x = dda_axis_from(eye.x, level->grid.width, r->direction[0], r->spacing[0]);
    dda_axis z = dda_axis_from(eye.z, level->grid.depth, r->direction[1], r->spacing[1]);
    for (uint64_t length = 0;;) {
        hit door;
        if (level->door_numbers && meet_door(level, view, r, x, z, length, &door))
            return door;
        const bool x_face = x.next <= z.next;
        length = x_face ? x.next : z.next;
        if (length > r->far)
            return (hit){.length = r->far};
        if (!(x_face ? cross_line(&x, r->spacing[0], level->wrap)
                     : cross_line(&z, r->spacing[1], level->wrap)))
            return (hit){.length = (uint32_t)length};
        const uint8_t type = rc_grid_at(&level->grid, x.cell, z.cell);
        if (type && length >= r->near) {
            const bool mirrored = (x.heading != z.heading) == x_face;
            const uint32_t along = x_face ? wall_u(z, (uint32_t)length, r->direction[1].magnitude, mirrored)
                                          : wall_u(x, (uint32_t)length, r->direction[0].magnitude, mirrored);
            return (hit){(uint32_t)length, along, type, x_face};
        }
    }
}

static inline rc_column column_from(const rc_surfaces *surfaces, const rc_view *view, hit h, uint32_t depth)
{
    return (rc_column){.step = rc_times_ratio(depth, view->row_scale),
                       .u = (uint16_t)(h.along * surfaces->walls[0][h.type].width >> 16),
                       .type = h.type,
                       .x_face = h.x_face,
                       .along = (uint16_t)h.along,
                       .depth = depth};
}

/* Q2.30, from -1 at the picture's left edge to 1 at its right. */
static inline rc_signed screen_x(const rc_caster *caster, int x)
{
    return rc_signed_from((int64_t)(2 * x + 1 - caster->scene->width) * caster->half_column);
}

static inline ray planar_ray(const rc_view *view, const rc_camera_plane *plane, rc_signed position)
{
    ray r = {.near = view->near, .far = view->far};
    for (int i = 0; i < 2; i++) {
        const rc_signed aside = {rc_scale(position.magnitude, plane->across[i].magnitude, 30),
                                 position.negative != plane->across[i].negative};
        r.direction[i] = rc_signed_from(rc_signed_value(plane->ahead[i]) + rc_signed_value(aside));
        r.spacing[i] = rc_reciprocal(r.direction[i].magnitude, 24 + 16);
    }
    return r;
}

void rc_cast_planar(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                    const rc_camera_plane *plane, rc_strip *strip)
{
    /* In a loop of their own, free of the DDA's branches, the Newton steps of many rays overlap in the
     * processor. */
    ray rays[RC_STRIP_COLUMNS];
    const int width = strip->width;
    for (int x = 0; x < width; x++)
        rays[x] = planar_ray(view, plane, screen_x(caster, strip->left + x));
    for (int x = 0; x < width; x++) {
        const hit h = dda(caster->scene->level, view, &rays[x]);
        strip->columns[x] = column_from(surfaces, view, h, h.length);
        strip->columns[x].ray_x = (int32_t)rc_signed_value(rays[x].direction[0]);
        strip->columns[x].ray_z = (int32_t)rc_signed_value(rays[x].direction[1]);
    }
}

/* Wall height goes by 1/distance, the inverse square root of the hit's squared offset from the eye, times
 * the secant that undoes the fisheye. A column keeps the reciprocal of that, as it steps the texture. */
static uint32_t angular_depth(uint32_t length, const rc_signed heading[2], uint32_t secant)
{
    /* Scaling the offset by 2^(31 - bits) scales its square by an even power of two, so that it fits. */
    const int bits = rc_bit_length(length | 128);
    uint32_t squared = 0;
    for (int i = 0; i < 2; i++) {
        const uint32_t offset = rc_scale(length, heading[i].magnitude << 7, bits);
        squared += rc_scale(offset, offset, 32);
    }
    const uint32_t height = rc_scale(rc_inverse_sqrt(squared, 38), secant, 16);
    return rc_reciprocal(height, 23 + bits);
}

static int32_t per_depth(rc_signed direction, uint32_t secant)
{
    return (int32_t)rc_signed_value(
        (rc_signed){rc_scale(direction.magnitude, secant, 16), direction.negative});
}

typedef struct angular_ray {
    ray ray;
    rc_signed heading[2];
    uint32_t fisheye;
} angular_ray;

static angular_ray angular_ray_at(const rc_caster *caster, const rc_view *view, const rc_camera_plane *plane,
                                  rc_signed position)
{
    const rc_trig *trig = &caster->scene->trig;
    const rc_angle aside = rc_scale(position.magnitude, plane->half_view, 30);
    const rc_angle angle = position.negative ? view->eye.yaw - aside : view->eye.yaw + aside;
    angular_ray a = {.heading = {rc_cosine(trig, angle), rc_sine(trig, angle)},
                     .fisheye = rc_secant(trig, aside)};
    a.ray = (ray){
        {in_cells(caster, 0, a.heading[0]), in_cells(caster, 1, a.heading[1])},
        {rc_scale(rc_secant(trig, angle), caster->units_per_cell[0], 16),
         rc_scale(rc_cosecant(trig, angle), caster->units_per_cell[1], 16)},
        rc_scale(view->near, a.fisheye, 16),
        rc_scale(view->far, a.fisheye, 16),
    };
    return a;
}

static rc_column cast_angular(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                              const rc_camera_plane *plane, rc_signed position)
{
    const angular_ray a = angular_ray_at(caster, view, plane, position);
    const hit h = dda(caster->scene->level, view, &a.ray);
    rc_column column = column_from(surfaces, view, h, angular_depth(h.length, a.heading, a.fisheye));
    column.ray_x = per_depth(a.ray.direction[0], a.fisheye);
    column.ray_z = per_depth(a.ray.direction[1], a.fisheye);
    return column;
}

void rc_cast_strip(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                   const rc_camera_plane *plane, rc_strip *strip)
{
    if (!caster->scene->raycast.angular) {
        RC_VARIANT(caster->scene->cpu, rc_cast_planar)(caster, surfaces, view, plane, strip);
        return;
    }
    for (int x = 0; x < strip->width; x++)
        strip->columns[x] = cast_angular(caster, surfaces, view, plane, screen_x(caster, strip->left + x));
}

rc_ray_steps rc_cast_steps(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                           const rc_camera_plane *plane, int x)
{
    const rc_signed position = screen_x(caster, x);
    const ray r = caster->scene->raycast.angular ? angular_ray_at(caster, view, plane, position).ray
                                                 : planar_ray(view, plane, position);
    rc_strip strip = {.left = x, .width = 1};
    rc_cast_strip(caster, surfaces, view, plane, &strip);
    return (rc_ray_steps){{r.direction[0], r.direction[1]},
                          {r.spacing[0], r.spacing[1]},
                          dda(caster->scene->level, view, &r).length,
                          strip.columns[0]};
}
