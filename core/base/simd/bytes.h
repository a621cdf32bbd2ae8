/* Comparing vectors of bytes. */
#ifndef RC_BASE_SIMD_BYTES_H
#define RC_BASE_SIMD_BYTES_H

#include "core/base/simd/types.h"

RC_INLINE rc_u8s rc_bytes_min(rc_u8s a, rc_u8s b)
{
    return (rc_u8s)RC_NATIVE(_mm512_min_epu8((__m512i)a, (__m512i)b), _mm256_min_epu8((__m256i)a, (__m256i)b),
                             vminq_u8(a, b));
}

RC_INLINE rc_u8s rc_bytes_max(rc_u8s a, rc_u8s b)
{
    return (rc_u8s)RC_NATIVE(_mm512_max_epu8((__m512i)a, (__m512i)b), _mm256_max_epu8((__m256i)a, (__m256i)b),
                             vmaxq_u8(a, b));
}

/* For each byte, a <= b ? then : otherwise. */
RC_INLINE rc_u8s rc_bytes_if_at_most(rc_u8s a, rc_u8s b, rc_u8s then, rc_u8s otherwise)
{
    return (rc_u8s)RC_NATIVE(
        _mm512_mask_blend_epi8(_mm512_cmple_epu8_mask((__m512i)a, (__m512i)b), (__m512i)otherwise,
                               (__m512i)then),
        _mm256_blendv_epi8((__m256i)otherwise, (__m256i)then, (__m256i)(rc_bytes_min(a, b) == a)),
        vbslq_u8(vcleq_u8(a, b), then, otherwise));
}

/* Bit i says whether the two have the same byte i. */
RC_INLINE uint64_t rc_bytes_equal(rc_u8s a, rc_u8s b)
{
#if RC_LANES == 4
    const uint8x16_t bits = vceqq_u8(a, b) & (uint8x16_t)vdupq_n_u64(0x8040201008040201);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    return RC_NATIVE(_mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b),
                     (uint32_t)_mm256_movemask_epi8((__m256i)(a == b)), 0);
#endif
}

/* Bit i says whether lane i is not 0. */
RC_INLINE uint32_t rc_nonzero_longs(rc_ulongs a)
{
    return (uint32_t)RC_NATIVE(_mm512_test_epi64_mask((__m512i)a, (__m512i)a),
                               _mm256_movemask_pd((__m256d)(a != 0)), (a[0] != 0) | (a[1] != 0) << 1);
}

#endif
