/* One triangle as the eye sees it, and its test against one ray, step for step as the trace core does them.
 */
#ifndef RC_ENGINE_TRIANGLES_FACET_H
#define RC_ENGINE_TRIANGLES_FACET_H

#include "core/engine/triangles/lens.h"

enum { RC_DIVIDEND_BITS = 56 };

typedef struct rc_facet {
    /* edges[i] is the cross product of the other two corners, turned to point inward. Its dot product with a
     * ray is corner i's weight. Triangles that share an edge get exactly opposite vectors, so no ray passes
     * between them. */
    rc_ivec edges[3];
    /* depth = dividend / (the sum of the weights >> divisor_shift) */
    uint64_t dividend;
    int divisor_shift;
    bool front;
} rc_facet;

/* Fills all but the edges. */
static inline void rc_facet_set_volume(const rc_lens *lens, rc_wide volume, rc_facet *out)
{
    out->front = volume >= 0; /* camera space is left-handed */
    const rc_wide scaled = (out->front ? volume : -volume) * ((int64_t)1 << lens->point_shift);
    out->divisor_shift = rc_bit_length((uint64_t)(scaled >> RC_DIVIDEND_BITS));
    out->dividend = (uint64_t)(scaled >> (out->divisor_shift & 63));
}

/* False if the eye is in the triangle's plane, or the triangle has no area. */
static inline bool rc_facet_from(const rc_lens *lens, const rc_ivec corners[3], rc_facet *out)
{
    for (int i = 0; i < 3; i++)
        out->edges[i] = rc_ivec_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const rc_wide volume = rc_ivec_wide_dot(corners[0], out->edges[0]);
    rc_facet_set_volume(lens, volume, out);
    for (int i = 0; i < 3; i++)
        out->edges[i] = rc_ivec_times(out->edges[i], out->front ? 1 : -1);
    return volume != 0;
}

/* A weight from one pixel on: its value there, and its change a pixel. */
typedef struct rc_slope {
    rc_wide value, across, down;
} rc_slope;

static inline rc_slope rc_slope_of(const rc_lens *lens, rc_ivec edge, int x, int y)
{
    const int64_t pixel = (int64_t)2 << lens->spread;
    return (rc_slope){rc_ivec_wide_dot(edge, rc_lens_ray(lens, x, y)), (rc_wide)edge.x * pixel,
                      (rc_wide)edge.y * -pixel};
}

/* The normal on the eye's side. */
static inline rc_ivec rc_facet_normal(const rc_facet *facet)
{
    return rc_ivec_times(rc_ivec_add(rc_ivec_add(facet->edges[0], facet->edges[1]), facet->edges[2]), -1);
}

/* For a ray inside the triangle. The point is then no deeper than the deepest corner, so the quotient has
 * RC_DEPTH_BITS and the divisor is not 0. */
static inline uint32_t rc_facet_depth(const rc_facet *facet, rc_wide weight_sum)
{
    const rc_wide divisor = weight_sum >> facet->divisor_shift;
    return divisor >> RC_DIVIDEND_BITS ? 0 : (uint32_t)(facet->dividend / (uint64_t)divisor);
}

/* The depth at which the ray hits, edges included; 0 if it misses. */
static inline uint32_t rc_facet_hit(const rc_facet *facet, rc_ivec ray)
{
    rc_wide sum = 0;
    for (int i = 0; i < 3; i++) {
        const rc_wide weight = rc_ivec_wide_dot(facet->edges[i], ray);
        if (weight < 0)
            return 0;
        sum += weight;
    }
    return rc_facet_depth(facet, sum);
}

#endif
