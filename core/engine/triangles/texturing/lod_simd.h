/* lod.h in SIMD, step for step. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_LOD_SIMD_H
#define RC_ENGINE_TRIANGLES_TEXTURING_LOD_SIMD_H

#include "core/engine/triangles/barycentrics_simd.h"
#include "core/engine/triangles/texturing/lod.h"

RC_INLINE rc_ints rc_log2_lanes(rc_ints value)
{
    value = rc_max(value, rc_broadcast(1));
    const rc_ints zeros = rc_leading_zeros(value),
                  fraction = (rc_ints)((rc_uints)value << (rc_uints)zeros >> 16) & 0x7fff;
    return (31 - zeros) * (1 << RC_LOD_BITS) + RC_LOG2_OF_FRACTION(fraction);
}

RC_INLINE rc_ints rc_lod_plane_at(const int32_t corners[3], const rc_barycentrics *at)
{
    return (rc_ints)rc_interpolate_lanes(at, corners[0], corners[1] - corners[0], corners[2] - corners[0]);
}

RC_INLINE rc_ints rc_lods_at(const rc_lod_planes *planes, const rc_barycentrics *at)
{
    rc_ints slopes[4], any = rc_broadcast(1), squares[2];
    for (int i = 0; i < 4; i++)
        any |= slopes[i] = rc_abs(rc_lod_plane_at(planes->slopes[i], at));
    const rc_ints spare = rc_leading_zeros(any) - 1;
    for (int i = 0; i < 2; i++) {
        const rc_ints pair = slopes[2 * i] << spare >> 16 | (slopes[2 * i + 1] << spare & ~0xffff);
        squares[i] = rc_dot_pairs(pair, pair);
    }
    return (rc_log2_lanes(rc_max(squares[0], squares[1])) >> 1) + (16 - spare) * (1 << RC_LOD_BITS) +
           planes->bias + rc_log2_lanes(rc_lod_plane_at(planes->depths, at));
}

#endif
