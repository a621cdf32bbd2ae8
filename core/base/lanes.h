/* Vectors for the files *_lanes.c: the compiler's vector types, and the few operations that they lack. */
#ifndef RC_BASE_LANES_H
#define RC_BASE_LANES_H

#include "core/base/cpu.h"
#include "core/base/numbers.h"

#include <string.h>

/* RC_AT_LEVEL(name) is this level's variant of a function. RC_NATIVE picks this level's expression. */
#if defined(RC_LEVEL_avx512)
#include <immintrin.h>
#define RC_LANES 16
#define RC_AT_LEVEL(name) name##_avx512
#define RC_THIS_LEVEL RC_CPU_AVX512
#define RC_NATIVE(avx512, avx2, neon) (avx512)
#elif defined(RC_LEVEL_avx2)
#include <immintrin.h>
#define RC_LANES 8
#define RC_AT_LEVEL(name) name##_avx2
#define RC_THIS_LEVEL RC_CPU_AVX2
#define RC_NATIVE(avx512, avx2, neon) (avx2)
#else
#include <arm_neon.h>
#define RC_LANES 4
#define RC_AT_LEVEL(name) name##_neon
#define RC_THIS_LEVEL RC_CPU_NEON
#define RC_NATIVE(avx512, avx2, neon) (neon)
#endif

/* All are one register wide, and may lie at any address. */
#define RC_VECTOR __attribute__((vector_size(4 * RC_LANES), aligned(1), may_alias))
typedef uint8_t rc_u8s RC_VECTOR;
typedef uint16_t rc_u16s RC_VECTOR;
typedef int32_t rc_ints RC_VECTOR;
typedef uint32_t rc_uints RC_VECTOR;
typedef int64_t rc_longs RC_VECTOR;
typedef uint64_t rc_ulongs RC_VECTOR;
typedef float rc_floats RC_VECTOR;
typedef double rc_doubles RC_VECTOR;

/* A truth for each of RC_LANES lanes. Combine them with & and |. */
#if RC_LANES == 16
typedef __mmask16 rc_mask;
#else
typedef rc_ints rc_mask;
#endif

RC_INLINE rc_ints rc_lane_numbers(void)
{
    static const int32_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const rc_ints *)NUMBERS;
}

RC_INLINE rc_ints rc_each(int32_t value)
{
    return (rc_ints){0} + value;
}

RC_INLINE rc_floats rc_each_float(float value)
{
    return value - (rc_floats){0};
}

RC_INLINE rc_mask rc_greater(rc_ints a, rc_ints b)
{
    return RC_NATIVE(_mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b), a > b, a > b);
}

RC_INLINE rc_mask rc_equal(rc_ints a, rc_ints b)
{
    return RC_NATIVE(_mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b), a == b, a == b);
}

RC_INLINE rc_mask rc_floats_greater(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_cmp_ps_mask(a, b, _CMP_GT_OQ), a > b, a > b);
}

RC_INLINE rc_ints rc_select(rc_mask mask, rc_ints then, rc_ints otherwise)
{
    return (rc_ints)RC_NATIVE(_mm512_mask_blend_epi32(mask, (__m512i)otherwise, (__m512i)then),
                              _mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)mask),
                              vbslq_s32((uint32x4_t)mask, then, otherwise));
}

/* Bit i is lane i. */
RC_INLINE uint32_t rc_mask_bits(rc_mask mask)
{
    return (uint32_t)RC_NATIVE(mask, _mm256_movemask_ps((__m256)mask),
                               vaddvq_s32(mask & 1 << rc_lane_numbers()));
}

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

RC_INLINE rc_floats rc_floats_min(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_min_ps(a, b), _mm256_min_ps(a, b), vminq_f32(a, b));
}

RC_INLINE rc_floats rc_floats_max(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_max_ps(a, b), _mm256_max_ps(a, b), vmaxq_f32(a, b));
}

/* Within 1 part in 2^20. The last bits depend on the processor. */
RC_INLINE rc_floats rc_rough_inverse_sqrt(rc_floats a)
{
    const rc_floats guess = RC_NATIVE(_mm512_rsqrt14_ps(a), _mm256_rsqrt_ps(a), 1 / vsqrtq_f32(a));
    return guess * (1.5f - 0.5f * a * guess * guess);
}

RC_INLINE rc_ints rc_magnitude(rc_ints a)
{
    return (rc_ints)RC_NATIVE(_mm512_abs_epi32((__m512i)a), _mm256_abs_epi32((__m256i)a), vabsq_s32(a));
}

RC_INLINE rc_floats rc_floats_magnitude(rc_floats a)
{
    return (rc_floats)((rc_ints)a & INT32_MAX);
}

RC_INLINE rc_floats rc_floats_sqrt(rc_floats a)
{
    return RC_NATIVE(_mm512_sqrt_ps(a), _mm256_sqrt_ps(a), vsqrtq_f32(a));
}

RC_INLINE rc_floats rc_to_floats(rc_ints a)
{
    return __builtin_convertvector(a, rc_floats);
}

RC_INLINE rc_ints rc_truncate(rc_floats a)
{
    return __builtin_convertvector(a, rc_ints);
}

RC_INLINE rc_doubles rc_doubles_max(rc_doubles a, rc_doubles b)
{
    return RC_NATIVE(_mm512_max_pd(a, b), _mm256_max_pd(a, b), vmaxq_f64(a, b));
}

RC_INLINE rc_doubles rc_doubles_floor(rc_doubles a)
{
    return RC_NATIVE(_mm512_floor_pd(a), _mm256_floor_pd(a), vrndmq_f64(a));
}

/* The first or second half of the lanes. */
RC_INLINE rc_doubles rc_to_doubles(rc_ints a, int half)
{
    return RC_NATIVE(_mm512_cvtepi32_pd(half ? _mm512_extracti64x4_epi64((__m512i)a, 1)
                                             : _mm512_castsi512_si256((__m512i)a)),
                     _mm256_cvtepi32_pd(half ? _mm256_extracti128_si256((__m256i)a, 1)
                                             : _mm256_castsi256_si128((__m256i)a)),
                     vcvtq_f64_s64(half ? vmovl_high_s32(a) : vmovl_s32(vget_low_s32(a))));
}

/* Joins two halves. A lane that is out of range gets a value that depends on the level. */
RC_INLINE rc_ints rc_truncate_doubles(rc_doubles first, rc_doubles second)
{
    return (rc_ints)RC_NATIVE(_mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epi32(first)),
                                                 _mm512_cvttpd_epi32(second), 1),
                              _mm256_set_m128i(_mm256_cvttpd_epi32(second), _mm256_cvttpd_epi32(first)),
                              vmovn_high_s64(vmovn_s64(vcvtq_s64_f64(first)), vcvtq_s64_f64(second)));
}

RC_INLINE rc_floats rc_join_doubles(rc_doubles first, rc_doubles second)
{
    return RC_NATIVE(
        _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(first)), _mm512_cvtpd_ps(second), 1),
        _mm256_set_m128(_mm256_cvtpd_ps(second), _mm256_cvtpd_ps(first)),
        vcvt_high_f32_f64(vcvt_f32_f64(first), second));
}

/* The whole products of the even lanes. */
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

/* Each lane holds two signed 16-bit numbers. The sum of their products. */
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

/* Of numbers above 0. AVX2 counts by converting; the mask keeps rounding from reaching the top bit. */
RC_INLINE rc_ints rc_leading_zeros(rc_ints a)
{
    return (rc_ints)RC_NATIVE(_mm512_lzcnt_epi32((__m512i)a),
                              31 + 127 - ((rc_ints)rc_to_floats(a & ~(a >> 1)) >> 23), vclzq_s32(a));
}

/* The four bytes at each offset. Plain loads are as quick as the gather instructions, and on many processors
 * quicker. */
RC_INLINE rc_uints rc_gather(const void *base, rc_uints offsets)
{
    rc_uints found = {0};
#pragma GCC unroll 16
    for (int i = 0; i < RC_LANES; i++) {
        uint32_t value;
        memcpy(&value, (const char *)base + offsets[i], sizeof value);
        found[i] = value;
    }
    return found;
}

/* The entries of `table` at RC_LANES indices in memory, which saves taking a vector apart. */
RC_INLINE rc_uints rc_look_up(const uint32_t *table, const uint32_t *indices)
{
#if RC_LANES == 4
    return (rc_uints){table[indices[0]], table[indices[1]], table[indices[2]], table[indices[3]]};
#else
    __m256i eights[RC_LANES / 8];
#pragma GCC unroll 2
    for (int half = 0; half < RC_LANES / 8; half++, indices += 8) {
        __m256i each[8];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            each[i] = _mm256_set1_epi32((int)table[indices[i]]);
        eights[half] =
            _mm256_blend_epi32(_mm256_blend_epi32(_mm256_blend_epi32(each[0], each[1], 0x02),
                                                  _mm256_blend_epi32(each[2], each[3], 0x08), 0x0c),
                               _mm256_blend_epi32(_mm256_blend_epi32(each[4], each[5], 0x20),
                                                  _mm256_blend_epi32(each[6], each[7], 0x80), 0xc0),
                               0xf0);
    }
    return (rc_uints)RC_NATIVE(_mm512_inserti64x4(_mm512_castsi256_si512(eights[0]), eights[1], 1), eights[0],
                               0);
#endif
}

/* Stores the low byte of each lane, which holds no more. */
RC_INLINE void rc_store_bytes(uint8_t *out, rc_uints values)
{
#if RC_LANES == 8
    const __m128i words = _mm_packus_epi32(_mm256_castsi256_si128((__m256i)values),
                                           _mm256_extracti128_si256((__m256i)values, 1));
    const __m128i bytes = _mm_packus_epi16(words, words);
#else
    typedef uint8_t narrow __attribute__((vector_size(RC_LANES)));
    const narrow bytes = __builtin_convertvector(values, narrow);
#endif
    memcpy(out, &bytes, RC_LANES);
}

/* Stores the chosen lanes one after another and returns their number. May write a whole vector. */
RC_INLINE int rc_store_chosen(int32_t *out, rc_mask mask, rc_ints values)
{
    const uint32_t bits = rc_mask_bits(mask);
#if RC_LANES == 16
    *(rc_ints *)out = (rc_ints)_mm512_mask_compress_epi32((__m512i)values, mask, (__m512i)values);
#elif RC_LANES == 8
    const uint64_t order = _pext_u64(0x0706050403020100, _pdep_u64(bits, 0x0101010101010101) * 0xff);
    *(rc_ints *)out = (rc_ints)_mm256_permutevar8x32_epi32(
        (__m256i)values, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)order)));
#else
    for (int i = 0; i < RC_LANES; i++) {
        *out = values[i];
        out += bits >> i & 1;
    }
#endif
    return __builtin_popcount(bits);
}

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

/* Loads half a vector. */
RC_INLINE rc_u16s rc_widen_bytes(const uint8_t *bytes)
{
    return (rc_u16s)RC_NATIVE(_mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i *)bytes)),
                              _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)bytes)),
                              vmovl_u8(vld1_u8(bytes)));
}

/* Three bytes for each lane, whose top byte is 0. Loads a whole vector. */
RC_INLINE rc_uints rc_load_triples(const uint8_t *bytes)
{
    static const uint8_t BYTES[16] = {0, 1, 2, 128, 3, 4, 5, 128, 6, 7, 8, 128, 9, 10, 11, 128};
#if RC_LANES == 4
    return (rc_uints)vqtbl1q_u8(vld1q_u8(bytes), vld1q_u8(BYTES));
#else
    const __m128i order = _mm_loadu_si128((const __m128i *)BYTES);
    const rc_ints words = rc_lane_numbers() - (rc_lane_numbers() >> 2), loaded = *(const rc_ints *)bytes;
    return (rc_uints)RC_NATIVE(
        _mm512_shuffle_epi8(_mm512_permutexvar_epi32((__m512i)words, (__m512i)loaded),
                            _mm512_broadcast_i32x4(order)),
        _mm256_shuffle_epi8(_mm256_permutevar8x32_epi32((__m256i)loaded, (__m256i)words),
                            _mm256_broadcastsi128_si256(order)),
        0);
#endif
}

/* Stores the low three bytes of each lane, and nothing past them. */
RC_INLINE void rc_store_triples(uint8_t *out, rc_uints values)
{
    static const uint8_t BYTES[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
#if RC_LANES == 4
    const uint8x16_t packed = vqtbl1q_u8((uint8x16_t)values, vld1q_u8(BYTES));
#else
    const __m128i order = _mm_loadu_si128((const __m128i *)BYTES);
    const rc_ints words = {
        0,
        1,
        2,
        4,
        5,
        6,
#if RC_LANES == 16
        8,
        9,
        10,
        12,
        13,
        14
#endif
    };
    const rc_ints packed = (rc_ints)RC_NATIVE(
        _mm512_permutexvar_epi32((__m512i)words,
                                 _mm512_shuffle_epi8((__m512i)values, _mm512_broadcast_i32x4(order))),
        _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8((__m256i)values, _mm256_broadcastsi128_si256(order)),
                                    (__m256i)words),
        0);
#endif
    /* In two parts, as a copy of the whole would go through the stack. */
#if RC_LANES == 16
    _mm256_storeu_si256((__m256i *)out, _mm512_castsi512_si256((__m512i)packed));
    _mm_storeu_si128((__m128i *)(out + 32), _mm512_extracti32x4_epi32((__m512i)packed, 2));
#elif RC_LANES == 8
    _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128((__m256i)packed));
    _mm_storel_epi64((__m128i *)(out + 16), _mm256_extracti128_si256((__m256i)packed, 1));
#else
    memcpy(out, &packed, (size_t)3 * RC_LANES);
#endif
}

#endif
