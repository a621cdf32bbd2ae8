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

/* Scales the vectors in place, and returns their lengths before that. */
RC_INLINE rc_ints rc_measure_lanes(rc_ints vector[3], rc_ints *scaled_length)
{
    const rc_ints spare = rc_leading_zeros(rc_abs(vector[0]) | rc_abs(vector[1]) | rc_abs(vector[2]) | 1) - 2;
    rc_ints square = {0};
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = (rc_ints)((rc_uints)vector[axis] << (rc_uints)spare) >> 16;
        square += vector[axis] * vector[axis];
    }
    /* The estimate is exact or 1 too large, which the sign of the remainder tells. */
    const rc_ints root = rc_truncate(rc_floats_sqrt(rc_to_floats(square)) + 0.25f);
    *scaled_length = root + ((square - root * root) >> 31);
    return *scaled_length << 16 >> spare;
}

/* rc_texel_density, for each lane's own triangle. */
typedef struct rc_texel_densities {
    rc_ints normal[3], texels;
} rc_texel_densities;

/* A lane that is not wanted must hold points within the scene too. */
RC_INLINE rc_ints rc_lods_in_mirror(const rc_ray_cone *cone, const rc_texel_densities *densities,
                                    const rc_ints mirror[3], const rc_ints position[3])
{
    rc_ints ray[3] = {position[0] - mirror[0], position[1] - mirror[1], position[2] - mirror[2]},
            scaled_length;
    const rc_ints length = rc_measure_lanes(ray, &scaled_length);
    const rc_ints facing =
        ray[0] * densities->normal[0] + ray[1] * densities->normal[1] + ray[2] * densities->normal[2];
    const rc_ints lods =
        cone->width + densities->texels + rc_log2_lanes(scaled_length << 14) - rc_log2_lanes(rc_abs(facing));
    if (cone->parallel)
        return lods;
    rc_ints to_eye[3] = {cone->eye.x - (mirror[0] >> cone->dropped),
                         cone->eye.y - (mirror[1] >> cone->dropped),
                         cone->eye.z - (mirror[2] >> cone->dropped)};
    return lods + rc_log2_lanes(rc_measure_lanes(to_eye, &scaled_length) + (length >> cone->dropped));
}

#endif
