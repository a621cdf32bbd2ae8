/* Parallel views. A projective map, the warp, bends the box that such a view sees into a pinhole camera's
 * frustum. It keeps planes flat and depths in order, so binning, clipping and visibility need no second form.
 * Only what is interpolated or measured has to undo it. */
#ifndef RC_ENGINE_TRIANGLES_PARALLEL_H
#define RC_ENGINE_TRIANGLES_PARALLEL_H

#include "core/engine/triangles/ivec.h"

/* A z within +-2^30 becomes RC_WARP_DIVIDEND / (RC_WARP_POLE - z), which is from 2^30 / 9 to 2^30. */
enum { RC_WARP_POLE = 5 << 28, RC_UNWARP_DROPPED_BITS = 3 };
#define RC_WARP_DIVIDEND 0x1p58

typedef struct rc_parallel_view {
    int dropped; /* bits of the warped z */
    /* A warped depth t stands for offset - dividend / (t >> RC_UNWARP_DROPPED_BITS), which counts the
     * camera's `depths_per_unit` from the eye. */
    int32_t offset;
    int64_t dividend;
} rc_parallel_view;

static inline int64_t rc_warped_z(int64_t z)
{
    return (int64_t)RC_WARP_DIVIDEND / (RC_WARP_POLE - z);
}

static inline rc_ivec rc_warped(const rc_parallel_view *view, rc_ivec at)
{
    const int64_t z = rc_warped_z(at.z) >> view->dropped;
    return rc_ivec_of(at.x * z >> (30 - view->dropped), at.y * z >> (30 - view->dropped), z);
}

/* Slides warped corners along their rays to one depth. Their barycentric coordinates are then linear on the
 * screen, as a parallel view's are. */
static inline void rc_flatten_corners(rc_ivec corners[3])
{
    const int64_t z = RC_MIN(corners[0].z, RC_MIN(corners[1].z, corners[2].z));
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_of(corners[i].x * z / corners[i].z, corners[i].y * z / corners[i].z, z);
}

#endif
