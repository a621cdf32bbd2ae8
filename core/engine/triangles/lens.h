/* Camera space: the eye at 0, x right, y up and z ahead, scaled so that every vertex fits 31 signed bits.
 * A vertex is rounded once, here; all that follows from it is exact. */
#ifndef RC_ENGINE_TRIANGLES_LENS_H
#define RC_ENGINE_TRIANGLES_LENS_H

#include "core/engine/triangles/geometry.h"

enum { RC_DEPTH_BITS = 27, RC_DEPTH_DROPPED_BITS = 30 - RC_DEPTH_BITS };

/* Pixel (x, y) has the ray ((2x + 1 - width) << spread, (height - 2y - 1) << spread, focal). A point at depth
 * t on it is ray * t >> point_shift. */
typedef struct rc_lens {
    int width, height, word_bits;
    rc_ivec eye;        /* stored units */
    rc_ivec basis[3];   /* right, up, forward; at most 2^30 */
    int spread;         /* 0 to 18 */
    int64_t focal;      /* 2^11 to 2^25 */
    int point_shift;    /* the place of focal's top bit, less RC_DEPTH_DROPPED_BITS */
    uint32_t near, far; /* a hit counts if near < t < far; far is at most 2^RC_DEPTH_BITS */
} rc_lens;

/* The eye in stored units. False if it is past the range. */
bool rc_lens_eye(const rc_geometry *geometry, const rc_pose *pose, rc_ivec *out);
/* What a frame of an axis key adds to the eye. */
int64_t rc_lens_stride(const rc_geometry *geometry, double speed);
/* Wants a pose that rc_lens_eye() accepts. */
rc_lens rc_lens_from(const rc_geometry *geometry, const rc_pose *pose, int width, int height);

/* Rounds half up. A light needs 8 more bits than a vertex, and one for being on the eye's other side. */
static inline rc_ivec rc_lens_transform(const rc_lens *lens, rc_ivec stored)
{
    const rc_ivec from_eye = rc_ivec_sub(stored, lens->eye);
    rc_ivec seen;
    /* Unless the eye is far out, 64 bits give the same. */
    const bool narrow = rc_ivec_bit_length(from_eye) <= 31;
    for (int i = 0; i < 3; i++)
        seen.axis[i] =
            narrow
                ? ((rc_ivec_dot(from_eye, lens->basis[i]) >> (lens->word_bits - 1)) + 1) >> 1
                : (int64_t)((rc_ivec_wide_dot(from_eye, lens->basis[i]) >> (lens->word_bits - 1)) + 1) >> 1;
    return seen;
}

static inline rc_ivec rc_lens_ray(const rc_lens *lens, int x, int y)
{
    const int64_t unit = (int64_t)1 << lens->spread;
    return rc_ivec_of((2 * x + 1 - lens->width) * unit, (lens->height - 2 * y - 1) * unit, lens->focal);
}

/* The point is within the geometry, so the product fits: 31 bits and point_shift. */
static inline rc_ivec rc_lens_point(const rc_lens *lens, rc_ivec ray, uint32_t depth)
{
    return rc_ivec_shift_down(rc_ivec_times(ray, depth), lens->point_shift);
}

#endif
