/* Triangle setup and ray-triangle intersection in camera space, step for step as the HDL trace core does
 * them. The edge functions are homogeneous (scalar triple products), so no clipping is needed. */
#ifndef RC_ENGINE_TRIANGLES_TRIANGLE_SETUP_H
#define RC_ENGINE_TRIANGLES_TRIANGLE_SETUP_H

#include "core/engine/triangles/pinhole.h"

enum { RC_DIVIDEND_BITS = 56 };

typedef struct rc_triangle_setup {
    /* edges[i] is the cross product of the other two corners, turned to point inward. Its dot product with a
     * ray is the edge function opposite corner i, which is that corner's barycentric coordinate before
     * normalizing. Triangles that share an edge get exactly opposite vectors, so the test is watertight. */
    rc_ivec edges[3];
    /* depth = dividend / (the sum of the edge functions >> divisor_shift) */
    uint64_t dividend;
    int divisor_shift;
    bool front;
} rc_triangle_setup;

/* Fills all but the edges. `volume` is the triple product of the three corners. */
static inline void rc_set_up_depth(const rc_pinhole_camera *camera, rc_int128 volume, rc_triangle_setup *out)
{
    out->front = volume >= 0; /* camera space is left-handed */
    const rc_int128 scaled = (out->front ? volume : -volume) * ((int64_t)1 << camera->point_shift);
    out->divisor_shift = rc_bit_length((uint64_t)(scaled >> RC_DIVIDEND_BITS));
    out->dividend = (uint64_t)(scaled >> (out->divisor_shift & 63));
}

/* False if the eye is in the triangle's plane, or the triangle has no area. */
static inline bool rc_set_up_triangle(const rc_pinhole_camera *camera, const rc_ivec corners[3],
                                      rc_triangle_setup *out)
{
    for (int i = 0; i < 3; i++)
        out->edges[i] = rc_ivec_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const rc_int128 volume = rc_ivec_wide_dot(corners[0], out->edges[0]);
    rc_set_up_depth(camera, volume, out);
    for (int i = 0; i < 3; i++)
        out->edges[i] = rc_ivec_times(out->edges[i], out->front ? 1 : -1);
    return volume != 0;
}

/* An edge function: its value at one pixel, and its change per pixel in x and y. */
typedef struct rc_edge_function {
    rc_int128 value, across, down;
} rc_edge_function;

static inline rc_edge_function rc_edge_function_at(const rc_pinhole_camera *camera, rc_ivec edge, int x,
                                                   int y)
{
    const int64_t pixel = (int64_t)2 << camera->spread;
    return (rc_edge_function){rc_ivec_wide_dot(edge, rc_primary_ray(camera, x, y)), (rc_int128)edge.x * pixel,
                              (rc_int128)edge.y * -pixel};
}

/* The normal on the eye's side. */
static inline rc_ivec rc_triangle_normal(const rc_triangle_setup *setup)
{
    return rc_ivec_times(rc_ivec_add(rc_ivec_add(setup->edges[0], setup->edges[1]), setup->edges[2]), -1);
}

/* For a ray inside the triangle. The point is then no deeper than the deepest corner, so the quotient has
 * RC_DEPTH_BITS and the divisor is not 0. */
static inline uint32_t rc_triangle_depth(const rc_triangle_setup *setup, rc_int128 edge_sum)
{
    const rc_int128 divisor = edge_sum >> setup->divisor_shift;
    return divisor >> RC_DIVIDEND_BITS ? 0 : (uint32_t)(setup->dividend / (uint64_t)divisor);
}

/* The depth at which the ray hits, edges included; 0 if it misses. */
static inline uint32_t rc_triangle_intersect(const rc_triangle_setup *setup, rc_ivec ray)
{
    rc_int128 sum = 0;
    for (int i = 0; i < 3; i++) {
        const rc_int128 edge_value = rc_ivec_wide_dot(setup->edges[i], ray);
        if (edge_value < 0)
            return 0;
        sum += edge_value;
    }
    return rc_triangle_depth(setup, sum);
}

#endif
