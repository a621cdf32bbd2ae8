/* The weights of a group of triangles as planes over their blocks, in floats with a bound on their error. */
#ifndef RC_ENGINE_TRACE_PLANES_SIMD_H
#define RC_ENGINE_TRACE_PLANES_SIMD_H

#include "core/engine/triangles/cover_simd.h"

/* The three weights, then their sum. They are scaled so that the sum is 1 / depth: the nearness. */
enum { RC_NEARNESS = 3, RC_PLANES };

typedef struct rc_planes {
    /* Given. */
    _Alignas(64) int32_t corners[3][3][RC_COVER_GROUP];
    int32_t left[RC_COVER_GROUP], top[RC_COVER_GROUP], columns[RC_COVER_GROUP], rows[RC_COVER_GROUP];
    /* Found. A step is a block, and a weight is divided by its error. */
    float value[RC_PLANES][RC_COVER_GROUP], across[RC_PLANES][RC_COVER_GROUP],
        down[RC_PLANES][RC_COVER_GROUP];
    float margin[RC_COVER_GROUP];        /* the nearness's error */
    float surely_inside[RC_COVER_GROUP]; /* 1, or infinity if `near` may cut the triangle */
    float side[RC_COVER_GROUP];          /* below 0 for a back */
} rc_planes;

/* For the vector of slots from `first` on. Returns a bit for each triangle that may touch its blocks. */
uint32_t RC_AT_LEVEL(rc_find_planes)(const rc_lens *lens, rc_planes *planes, int first);

/* Rounded up, as all its uses need. */
static inline double rc_nearness_at_unit_z(const rc_lens *lens)
{
    return (double)lens->focal / (double)((int64_t)1 << lens->point_shift) * (1 + 0x1p-20);
}

#endif
