/* Floating point for estimates and searches. The last bits may depend on the instruction set. */
#ifndef RC_BASE_SIMD_ESTIMATES_H
#define RC_BASE_SIMD_ESTIMATES_H

#include "core/base/simd/reals.h"

/* a * b + c, rounded once or twice. */
RC_INLINE rc_floats rc_multiply_add(rc_floats a, rc_floats b, rc_floats c)
{
    return RC_NATIVE(_mm512_fmadd_ps(a, b, c), a * b + c, vfmaq_f32(c, a, b));
}

RC_INLINE rc_doubles rc_doubles_multiply_add(rc_doubles a, rc_doubles b, rc_doubles c)
{
    return RC_NATIVE(_mm512_fmadd_pd(a, b, c), a * b + c, vfmaq_f64(c, a, b));
}

RC_INLINE rc_floats rc_floats_select(rc_mask mask, rc_floats then, rc_floats otherwise)
{
    return (rc_floats)rc_select(mask, (rc_ints)then, (rc_ints)otherwise);
}

/* Bit i says whether a > b in lane i. */
RC_INLINE uint32_t rc_bits_above(rc_floats a, rc_floats b)
{
    return rc_mask_bits(rc_floats_greater(a, b));
}

/* The even or the odd lanes of `a`, then those of `b`. */
RC_INLINE rc_floats rc_alternate_lanes(rc_floats a, rc_floats b, int odd)
{
    return RC_NATIVE(
        _mm512_permutex2var_ps(a, (__m512i)(2 * rc_lane_numbers() + odd), b),
        (rc_floats)_mm256_permute4x64_pd(
            (__m256d)(odd ? _mm256_shuffle_ps(a, b, 0xdd) : _mm256_shuffle_ps(a, b, 0x88)), 0xd8),
        odd ? vuzp2q_f32(a, b) : vuzp1q_f32(a, b));
}

/* Exchanges lane j of row i with lane i of row j. Any bits may be in the lanes. */
RC_INLINE void rc_transpose(rc_floats rows[RC_LANES])
{
#pragma GCC unroll 4
    for (int round = 1; round < RC_LANES; round *= 2) {
        rc_floats next[RC_LANES];
#pragma GCC unroll 16
        for (int i = 0; i < RC_LANES; i++)
            next[i] =
                rc_alternate_lanes(rows[2 * i % RC_LANES], rows[2 * i % RC_LANES + 1], 2 * i / RC_LANES);
#pragma GCC unroll 16
        for (int i = 0; i < RC_LANES; i++)
            rows[i] = next[i];
    }
}

/* The lesser of each two neighbouring lanes: those of `a`, then those of `b`. */
RC_INLINE rc_floats rc_pairwise_min(rc_floats a, rc_floats b)
{
    return rc_floats_min(rc_alternate_lanes(a, b, 0), rc_alternate_lanes(a, b, 1));
}

/* Lane i gets the least lane of rows[i]. Overwrites the rows. */
RC_INLINE rc_floats rc_least_of_each(rc_floats rows[RC_LANES])
{
#pragma GCC unroll 4
    for (int count = RC_LANES / 2; count > 0; count /= 2)
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            rows[i] = rc_pairwise_min(rows[2 * i], rows[2 * i + 1]);
    return rows[0];
}

RC_INLINE float rc_least_lane(rc_floats a)
{
#pragma GCC unroll 4
    for (int count = RC_LANES / 2; count > 0; count /= 2)
        a = rc_pairwise_min(a, a);
    return a[0];
}

/* The inverse of rc_mask_bits(). */
RC_INLINE rc_mask rc_mask_of(uint32_t bits)
{
#if RC_LANES == 16
    return (rc_mask)bits;
#else
    return rc_greater(rc_broadcast((int32_t)bits) & 1 << rc_lane_numbers(), rc_broadcast(0));
#endif
}

#endif
