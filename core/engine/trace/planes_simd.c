#include "core/engine/trace/planes_simd.h"

#include <math.h>

#define INTS(array) (*(rc_ints *)&(array)[first])
#define FLOATS(array) (*(rc_floats *)&(array)[first])

enum { HALF = RC_LANES / 2 };

/* The planes of half of the lanes in doubles, before they are scaled and rounded to floats. A step is one
 * pixel. */
typedef struct wide_planes {
    rc_doubles value[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    rc_doubles error, scale; /* the scale is 0 for a triangle that cannot be hit */
} wide_planes;

RC_INLINE rc_doubles l1_norm(const rc_doubles v[3])
{
    rc_doubles sum = {0};
    for (int axis = 0; axis < 3; axis++)
        sum += (rc_doubles)((rc_longs)v[axis] & INT64_MAX);
    return sum;
}

static __attribute__((noinline)) double exact_volume(const rc_planes *planes, int slot)
{
    rc_ivec c[3];
    for (int i = 0; i < 3; i++)
        c[i] =
            rc_ivec_of(planes->corners[i][0][slot], planes->corners[i][1][slot], planes->corners[i][2][slot]);
    return rc_wide_to_double(rc_ivec_wide_dot(c[0], rc_ivec_cross(c[1], c[2])));
}

/* rc_set_up_triangle() in doubles. Each cross product has a side of the triangle as a factor, which avoids
 * catastrophic cancellation. */
RC_INLINE void find_wide(const rc_pinhole_camera *camera, const rc_planes *planes, int first, int half,
                         wide_planes *out)
{
    rc_doubles corners[3][3], sides[3][3];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = rc_to_doubles(INTS(planes->corners[i][axis]), half);
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            sides[i][axis] = corners[(i + 2) % 3][axis] - corners[(i + 1) % 3][axis];
    const rc_doubles side_size = l1_norm(sides[1]) + l1_norm(sides[2]);
    const rc_doubles corner_size = l1_norm(corners[0]) + side_size;

    const double pixel = (double)((int64_t)2 << camera->spread);
    const rc_doubles ray[3] = {(rc_to_doubles(INTS(planes->left), half) + 0.5 * (1 - camera->width)) * pixel,
                               (0.5 * (camera->height - 1) - rc_to_doubles(INTS(planes->top), half)) * pixel,
                               (double)camera->focal - (rc_doubles){0}};
    rc_doubles edge[3];
    for (int i = 0; i < RC_PLANES; i++) {
        const rc_doubles *a = i < 3 ? corners[(i + 1) % 3] : sides[2], *b = sides[i % 3];
        for (int axis = 0; axis < 3; axis++)
            edge[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
        out->value[i] = edge[0] * ray[0] + edge[1] * ray[1] + edge[2] * ray[2];
        out->across[i] = edge[0] * pixel;
        out->down[i] = edge[1] * -pixel;
    }
    const double longest_ray =
        pixel * (camera->width + camera->height + RC_TILE_WIDTH) + (double)camera->focal;
    out->error = corner_size * side_size * (longest_ray * 0x1p-49);

    /* The volume must be right to 1 part in 2^30. */
    rc_doubles volume = edge[0] * corners[0][0] + edge[1] * corners[0][1] + edge[2] * corners[0][2];
    const rc_doubles threshold = side_size * side_size * corner_size * 0x1p-20;
    const rc_longs unsure = (rc_longs)((rc_doubles)((rc_longs)volume & INT64_MAX) <= threshold);
    if (rc_mask_bits(rc_equal((rc_ints)unsure, rc_broadcast(-1))))
        for (int lane = 0; lane < HALF; lane++)
            volume[lane] = unsure[lane] ? exact_volume(planes, first + half * HALF + lane) : volume[lane];
    const rc_doubles scale = 1 / (volume * (double)((int64_t)1 << camera->point_shift));
    out->scale = (rc_doubles)((rc_longs)scale & (rc_longs)(volume != 0));
}

uint32_t RC_WITH_ISA(rc_find_planes)(const rc_pinhole_camera *camera, rc_planes *planes, int first)
{
    wide_planes w[2];
    for (int half = 0; half < 2; half++)
        find_wide(camera, planes, first, half, &w[half]);
    const rc_floats columns = rc_to_floats(INTS(planes->columns)), rows = rc_to_floats(INTS(planes->rows));
    const rc_floats wide_error = rc_join_doubles(w[0].error * w[0].scale, w[1].error * w[1].scale);
    FLOATS(planes->side) = wide_error;
    rc_mask touches = rc_floats_greater(rc_floats_abs(wide_error), (rc_floats){0});
    rc_floats error = {0}, most = {0};
    for (int i = 0; i < RC_PLANES; i++) {
        const rc_floats value = rc_join_doubles(w[0].value[i] * w[0].scale, w[1].value[i] * w[1].scale),
                        across = rc_join_doubles(w[0].across[i] * w[0].scale, w[1].across[i] * w[1].scale) *
                                 RC_STAMP_WIDTH,
                        down = rc_join_doubles(w[0].down[i] * w[0].scale, w[1].down[i] * w[1].scale) *
                               RC_STAMP_HEIGHT;
        /* No intermediate value is larger than |value| + spread, and each step rounds once. */
        const rc_floats width = across * columns, height = down * rows,
                        spread = rc_floats_abs(width) + rc_floats_abs(height);
        error =
            (rc_floats_abs(value) + spread) * ((columns + rows + 12) * 0x1p-24f) + rc_floats_abs(wide_error);
        most = value + (width + height + spread) * 0.5f + error;
        touches &= rc_floats_greater(most, (rc_floats){0});
        rc_floats factor = rc_broadcast_float(1);
        if (i != RC_INVERSE_DEPTH)
            factor /= error;
        FLOATS(planes->value[i]) = value * factor;
        FLOATS(planes->across[i]) = across * factor;
        FLOATS(planes->down[i]) = down * factor;
    }

    const rc_ints min_z =
        rc_min(rc_min(INTS(planes->corners[0][2]), INTS(planes->corners[1][2])), INTS(planes->corners[2][2]));
    const rc_floats nearest = rc_floats_min(most, (float)rc_inverse_depth_at_unit_z(camera) /
                                                      rc_to_floats(rc_max(min_z, rc_broadcast(0))));
    /* Depths are floored, so two that differ by less than 2 may tie. */
    FLOATS(planes->margin) = error + 4 * nearest * nearest;
    const rc_floats too_near = rc_broadcast_float((1 - 0x1p-20f) / ((float)camera->near + 1));
    FLOATS(planes->surely_inside) =
        (rc_floats)rc_select(rc_floats_greater(too_near, nearest + FLOATS(planes->margin)),
                             (rc_ints)rc_broadcast_float(1), (rc_ints)rc_broadcast_float(INFINITY));
    return rc_mask_bits(touches);
}
