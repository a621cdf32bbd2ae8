/* barycentrics.h in SIMD, for the pixels of one triangle. The coordinates are estimated in doubles, with a
 * bound on their error. A pixel at which the bound allows two answers is left to the scalar code. */
#ifndef RC_ENGINE_TRIANGLES_BARYCENTRICS_SIMD_H
#define RC_ENGINE_TRIANGLES_BARYCENTRICS_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/barycentrics.h"
#include "core/engine/triangles/tiles.h"
#include "core/engine/triangles/triangle_setup.h"

typedef struct rc_edge_planes {
    double value[3], across[3], down[3], error;
} rc_edge_planes;

typedef struct rc_barycentrics {
    rc_ints second, third;
    uint32_t uncertain;
} rc_barycentrics;

RC_INLINE rc_edge_planes rc_edge_planes_over(const rc_pinhole_camera *camera, const rc_triangle_setup *setup,
                                             rc_rect area)
{
    const rc_ivec ray = rc_primary_ray(camera, area.left, area.top);
    const double pixel = (double)((int64_t)2 << camera->spread);
    rc_edge_planes edges;
    double magnitude = 1;
    for (int i = 0; i < 3; i++) {
        edges.value[i] = rc_wide_to_double(rc_ivec_wide_dot(setup->edges[i], ray));
        edges.across[i] = (double)setup->edges[i].x * pixel;
        edges.down[i] = (double)setup->edges[i].y * -pixel;
        magnitude += fabs(edges.value[i]) +
                     (fabs(edges.across[i]) + fabs(edges.down[i])) * RC_MAX(RC_TILE_WIDTH, RC_TILE_HEIGHT);
    }
    edges.error = magnitude * 0x1p-49;
    return edges;
}

/* In two halves: the second and the third edge function, and what makes coordinates of them. */
typedef struct rc_barycentric_estimates {
    _Alignas(64) rc_doubles values[2][2], scales[2];
} rc_barycentric_estimates;

/* From estimates of the second and the third coordinate, in two halves, each within its error. */
RC_INLINE rc_barycentrics rc_barycentrics_within(rc_doubles found[2][2], const rc_doubles errors[2])
{
    rc_ints least[2], apart = {0};
    for (int i = 0; i < 2; i++) {
        least[i] = rc_truncate_doubles(found[i][0] - errors[0], found[i][1] - errors[1]);
        apart |= rc_truncate_doubles(found[i][0] + errors[0], found[i][1] + errors[1]) - least[i];
    }
    const rc_mask uncertain = rc_greater(apart, rc_broadcast(0));
    return (rc_barycentrics){rc_select(uncertain, rc_broadcast(0), least[0]),
                             rc_select(uncertain, rc_broadcast(0), least[1]), rc_mask_bits(uncertain)};
}

/* `x` and `y` count from the corner of the area. */
RC_INLINE rc_barycentric_estimates rc_estimate_barycentrics(const rc_edge_planes *edges, rc_ints x, rc_ints y)
{
    const rc_doubles zero = {0};
    rc_barycentric_estimates out;
    for (int half = 0; half < 2; half++) {
        const rc_doubles across = rc_to_doubles(x, half), down = rc_to_doubles(y, half);
        rc_doubles each[3];
        for (int i = 0; i < 3; i++)
            each[i] = rc_doubles_max(
                rc_doubles_multiply_add(
                    down, edges->down[i] - zero,
                    rc_doubles_multiply_add(across, edges->across[i] - zero, edges->value[i] - zero)),
                zero);
        out.scales[half] =
            (1 << RC_BARYCENTRIC_BITS) / rc_doubles_max(each[0] + each[1] + each[2], 4 * edges->error - zero);
        out.values[0][half] = each[1];
        out.values[1][half] = each[2];
    }
    return out;
}

RC_INLINE rc_barycentrics rc_barycentrics_from(const rc_edge_planes *edges,
                                               const rc_barycentric_estimates *estimates)
{
    rc_doubles found[2][2], errors[2];
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 2; i++)
            found[i][half] = estimates->values[i][half] * estimates->scales[half];
        errors[half] = edges->error * estimates->scales[half];
    }
    return rc_barycentrics_within(found, errors);
}

/* Both steps. */
RC_INLINE rc_barycentrics rc_barycentrics_at(const rc_edge_planes *edges, rc_ints x, rc_ints y)
{
    const rc_barycentric_estimates estimates = rc_estimate_barycentrics(edges, x, y);
    return rc_barycentrics_from(edges, &estimates);
}

/* The low 32 bits of rc_interpolate(), for differences that fit 32 bits. Each lane has its own corners. */
RC_INLINE rc_ints rc_interpolate_each(const rc_barycentrics *at, rc_ints first, rc_ints to_second,
                                      rc_ints to_third)
{
    rc_ulongs changes[2];
    for (int odd = 0; odd < 2; odd++)
        changes[odd] = (rc_ulongs)(rc_products(to_second, at->second, odd) +
                                   rc_products(to_third, at->third, odd) + RC_Q30_ONE / 2) >>
                       RC_BARYCENTRIC_BITS;
    return first + (rc_ints)rc_low_halves(changes[0], changes[1]);
}

/* The same for one triangle. */
RC_INLINE rc_uints rc_interpolate_lanes(const rc_barycentrics *at, int64_t first, int64_t to_second,
                                        int64_t to_third)
{
    const rc_ints a = rc_broadcast((int32_t)to_second), b = rc_broadcast((int32_t)to_third);
    const int64_t start = (int64_t)((uint64_t)first << RC_BARYCENTRIC_BITS | 1u << (RC_BARYCENTRIC_BITS - 1));
    const rc_ulongs even =
        (rc_ulongs)(rc_multiply_even(a, at->second) + rc_multiply_even(b, at->third)) + (uint64_t)start;
    const rc_ulongs odd = (rc_ulongs)(rc_multiply_even(a, (rc_ints)((rc_ulongs)at->second >> 32)) +
                                      rc_multiply_even(b, (rc_ints)((rc_ulongs)at->third >> 32))) +
                          (uint64_t)start;
    return (rc_uints)((even >> RC_BARYCENTRIC_BITS & UINT32_MAX) |
                      (odd << (32 - RC_BARYCENTRIC_BITS) & ~(uint64_t)UINT32_MAX));
}

/* For differences of any size: their top bits need no rounding. */
RC_INLINE rc_uints rc_interpolate_wide(const rc_barycentrics *at, int64_t first, int64_t second,
                                       int64_t third)
{
    const int64_t a = second - first, b = third - first, low = (1 << RC_BARYCENTRIC_BITS) - 1;
    return rc_interpolate_lanes(at, first, a & low, b & low) +
           (rc_uints)at->second * (uint32_t)(a >> RC_BARYCENTRIC_BITS) +
           (rc_uints)at->third * (uint32_t)(b >> RC_BARYCENTRIC_BITS);
}

#endif
