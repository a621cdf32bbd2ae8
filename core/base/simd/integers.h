/* Arithmetic on vectors of integers. */
#ifndef RC_BASE_SIMD_INTEGERS_H
#define RC_BASE_SIMD_INTEGERS_H

#include "core/base/simd/types.h"

RC_INLINE rc_ints rc_min(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_min_epi32((__m512i)a, (__m512i)b),
                              _mm256_min_epi32((__m256i)a, (__m256i)b), vminq_s32(a, b));
}

RC_INLINE rc_ints rc_max(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_max_epi32((__m512i)a, (__m512i)b),
                              _mm256_max_epi32((__m256i)a, (__m256i)b), vmaxq_s32(a, b));
}

RC_INLINE rc_uints rc_uints_min(rc_uints a, rc_uints b)
{
    return (rc_uints)RC_NATIVE(_mm512_min_epu32((__m512i)a, (__m512i)b),
                               _mm256_min_epu32((__m256i)a, (__m256i)b), vminq_u32(a, b));
}

RC_INLINE rc_ints rc_abs(rc_ints a)
{
    return (rc_ints)RC_NATIVE(_mm512_abs_epi32((__m512i)a), _mm256_abs_epi32((__m256i)a), vabsq_s32(a));
}

/* Lane i gets values[lanes[i]]. The numbers must be below RC_LANES. */
RC_INLINE rc_ints rc_shuffle(rc_ints values, rc_ints lanes)
{
    return (rc_ints)RC_NATIVE(_mm512_permutexvar_epi32((__m512i)lanes, (__m512i)values),
                              _mm256_permutevar8x32_epi32((__m256i)values, (__m256i)lanes),
                              vqtbl1q_u8((uint8x16_t)values, (uint8x16_t)(lanes * 0x04040404 + 0x03020100)));
}

/* The 64-bit products of the even lanes. */
RC_INLINE rc_longs rc_multiply_even(rc_ints a, rc_ints b)
{
    return (rc_longs)RC_NATIVE(_mm512_mul_epi32((__m512i)a, (__m512i)b),
                               _mm256_mul_epi32((__m256i)a, (__m256i)b),
                               vmull_s32(vmovn_s64((int64x2_t)a), vmovn_s64((int64x2_t)b)));
}

RC_INLINE rc_ulongs rc_uints_multiply_even(rc_uints a, rc_uints b)
{
    return (rc_ulongs)RC_NATIVE(_mm512_mul_epu32((__m512i)a, (__m512i)b),
                                _mm256_mul_epu32((__m256i)a, (__m256i)b),
                                vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b)));
}

/* Each lane holds two signed 16-bit numbers. Gives the sum of the two products (pmaddwd). */
RC_INLINE rc_ints rc_dot_pairs(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_madd_epi16((__m512i)a, (__m512i)b),
                              _mm256_madd_epi16((__m256i)a, (__m256i)b),
                              vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                                         vmull_high_s16((int16x8_t)a, (int16x8_t)b)));
}

/* For the same pairs, (a * b + 2^14) >> 15. Not for -32768 times itself. */
RC_INLINE rc_ints rc_multiply_q15(rc_ints a, rc_ints b)
{
    return (rc_ints)RC_NATIVE(_mm512_mulhrs_epi16((__m512i)a, (__m512i)b),
                              _mm256_mulhrs_epi16((__m256i)a, (__m256i)b),
                              vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b));
}

/* For lanes above 0. AVX2 converts to float and reads the exponent; the mask stops it rounding up. */
RC_INLINE rc_ints rc_leading_zeros(rc_ints a)
{
    return (rc_ints)RC_NATIVE(_mm512_lzcnt_epi32((__m512i)a),
                              31 + 127 - ((rc_ints)rc_to_floats(a & ~(a >> 1)) >> 23), vclzq_s32(a));
}

#endif
