/* Arithmetic on vectors of floats and doubles. */
#ifndef RC_BASE_SIMD_REALS_H
#define RC_BASE_SIMD_REALS_H

#include "core/base/simd/types.h"

RC_INLINE rc_floats rc_floats_min(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_min_ps(a, b), _mm256_min_ps(a, b), vminq_f32(a, b));
}

RC_INLINE rc_floats rc_floats_max(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_max_ps(a, b), _mm256_max_ps(a, b), vmaxq_f32(a, b));
}

/* Within 1 part in 2^20. The last bits depend on the processor. */
RC_INLINE rc_floats rc_approximate_rsqrt(rc_floats a)
{
    const rc_floats guess = RC_NATIVE(_mm512_rsqrt14_ps(a), _mm256_rsqrt_ps(a), 1 / vsqrtq_f32(a));
    return guess * (1.5f - 0.5f * a * guess * guess);
}

RC_INLINE rc_floats rc_floats_abs(rc_floats a)
{
    return (rc_floats)((rc_ints)a & INT32_MAX);
}

RC_INLINE rc_floats rc_floats_sqrt(rc_floats a)
{
    return RC_NATIVE(_mm512_sqrt_ps(a), _mm256_sqrt_ps(a), vsqrtq_f32(a));
}

RC_INLINE rc_doubles rc_doubles_max(rc_doubles a, rc_doubles b)
{
    return RC_NATIVE(_mm512_max_pd(a, b), _mm256_max_pd(a, b), vmaxq_f64(a, b));
}

RC_INLINE rc_doubles rc_doubles_floor(rc_doubles a)
{
    return RC_NATIVE(_mm512_floor_pd(a), _mm256_floor_pd(a), vrndmq_f64(a));
}

/* Converts the first (0) or second (1) half of the lanes. */
RC_INLINE rc_doubles rc_to_doubles(rc_ints a, int half)
{
    return RC_NATIVE(_mm512_cvtepi32_pd(half ? _mm512_extracti64x4_epi64((__m512i)a, 1)
                                             : _mm512_castsi512_si256((__m512i)a)),
                     _mm256_cvtepi32_pd(half ? _mm256_extracti128_si256((__m256i)a, 1)
                                             : _mm256_castsi256_si128((__m256i)a)),
                     vcvtq_f64_s64(half ? vmovl_high_s32(a) : vmovl_s32(vget_low_s32(a))));
}

RC_INLINE rc_doubles rc_widen_floats(rc_floats a, int half)
{
    return RC_NATIVE(_mm512_cvtps_pd(half ? _mm512_extractf32x8_ps(a, 1) : _mm512_castps512_ps256(a)),
                     _mm256_cvtps_pd(half ? _mm256_extractf128_ps(a, 1) : _mm256_castps256_ps128(a)),
                     half ? vcvt_high_f64_f32(a) : vcvt_f64_f32(vget_low_f32(a)));
}

/* Truncates two halves into one vector. A lane that is out of range gets INT32_MIN or INT32_MAX, depending on
 * the instruction set. */
RC_INLINE rc_ints rc_truncate_doubles(rc_doubles first, rc_doubles second)
{
    return (rc_ints)RC_NATIVE(_mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epi32(first)),
                                                 _mm512_cvttpd_epi32(second), 1),
                              _mm256_set_m128i(_mm256_cvttpd_epi32(second), _mm256_cvttpd_epi32(first)),
                              vqmovn_high_s64(vqmovn_s64(vcvtq_s64_f64(first)), vcvtq_s64_f64(second)));
}

RC_INLINE rc_floats rc_join_doubles(rc_doubles first, rc_doubles second)
{
    return RC_NATIVE(
        _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(first)), _mm512_cvtpd_ps(second), 1),
        _mm256_set_m128(_mm256_cvtpd_ps(second), _mm256_cvtpd_ps(first)),
        vcvt_high_f32_f64(vcvt_f32_f64(first), second));
}

#endif
