/* uv.h in SIMD. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_UV_SIMD_H
#define RC_ENGINE_TRIANGLES_TEXTURING_UV_SIMD_H

#include "core/engine/triangles/barycentrics_simd.h"
#include "core/engine/triangles/texturing/uv.h"
#include "core/image/texture_sampler_simd.h"

#include <stdlib.h>

/* The low 32 bits. They are all that repeating needs. For clamping, the top bits tell which lanes are more
 * than 64 textures out, and those are moved to there. */
RC_INLINE rc_uints rc_coordinates_at(const int64_t corners[3], rc_wrap wrap, const rc_barycentrics *at)
{
    enum { FAR_BITS = 30, DROPPED = 26, FAR = 1 << (FAR_BITS - DROPPED) };
    const rc_uints low = rc_interpolate_wide(at, corners[0], corners[1], corners[2]);
    if (wrap != RC_CLAMP_TO_EDGE ||
        !((llabs(corners[0]) | llabs(corners[1]) | llabs(corners[2])) >> FAR_BITS))
        return low;
    const rc_ints top =
        (rc_ints)rc_interpolate_wide(at, corners[0] >> DROPPED, corners[1] >> DROPPED, corners[2] >> DROPPED);
    return (rc_uints)rc_select(rc_greater(rc_abs(top), rc_broadcast(FAR)), (top >> 31) ^ (1 << FAR_BITS),
                               (rc_ints)low);
}

typedef struct rc_uv_lanes {
    rc_uints u, v;
} rc_uv_lanes;

/* rc_uv_at() */
RC_INLINE rc_uv_lanes rc_uvs_at(const rc_triangle_uvs *corners, const rc_wrap wrap[2],
                                const rc_barycentrics *at)
{
    return (rc_uv_lanes){rc_coordinates_at(corners->u, wrap[0], at),
                         RC_Q24_ONE - rc_coordinates_at(corners->v, wrap[1], at)};
}

#endif
