/* Bilinear filtering in SIMD, as rc_sample_bilinear(). */
#ifndef RC_IMAGE_BILINEAR_SIMD_H
#define RC_IMAGE_BILINEAR_SIMD_H

#include "core/base/simd.h"

enum { RC_WEIGHT_BITS = 12, RC_WEIGHT_ONE = 1 << RC_WEIGHT_BITS };

/* A Q.24 coordinate below 1, in texels with RC_WEIGHT_BITS. */
RC_INLINE rc_uints rc_in_texels(rc_uints coordinate, rc_uints count)
{
    return (coordinate >> 12) * count + ((coordinate & 0xfff) * count >> 12);
}

/* Two neighbouring texels along one axis, and the weight of the second. */
typedef struct rc_texel_pairs {
    rc_uints first, second, weight;
} rc_texel_pairs;

RC_INLINE rc_texel_pairs rc_texel_pairs_around(rc_uints coordinate, rc_uints count, bool clamped)
{
    const rc_ints from_center = (rc_ints)rc_in_texels(coordinate, count) - RC_WEIGHT_ONE / 2;
    const rc_uints first = (rc_uints)(from_center >> RC_WEIGHT_BITS), second = first + 1, last = count - 1;
    const rc_uints weight = (rc_uints)from_center & (RC_WEIGHT_ONE - 1);
    if (clamped)
        return (rc_texel_pairs){(rc_uints)rc_max((rc_ints)first, rc_broadcast(0)), rc_uints_min(second, last),
                                weight};
    return (rc_texel_pairs){rc_uints_min(first, last), rc_uints_min(second, second - count), weight};
}

/* The corners are the upper left and right, then the lower. */
RC_INLINE rc_uints rc_blend_bilinear(const rc_uints corners[4], rc_uints across, rc_uints down)
{
    const rc_ints weights = (rc_ints)((RC_WEIGHT_ONE - across) | across << 16);
    rc_uints lines[2][3], color = {0};
#pragma GCC unroll 2
    for (int row = 0; row < 2; row++) {
        const rc_uints left = corners[2 * row], right = corners[2 * row + 1];
        const rc_uints red_green = (left & 0xffff) | right << 16;
        lines[row][0] = (rc_uints)rc_dot_pairs((rc_ints)(red_green & 0xff00ff), weights);
        lines[row][1] = (rc_uints)rc_dot_pairs((rc_ints)((rc_u16s)red_green >> 8), weights);
        lines[row][2] = (rc_uints)rc_dot_pairs((rc_ints)(left >> 16 | (right & 0xff0000)), weights);
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const rc_uints sum = (lines[0][i] << RC_WEIGHT_BITS) + (lines[1][i] - lines[0][i]) * down;
        color |= (sum + RC_WEIGHT_ONE * RC_WEIGHT_ONE / 2) >> 2 * RC_WEIGHT_BITS << 8 * i;
    }
    return color;
}

#endif
