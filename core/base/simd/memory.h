/* Gathers, and loads and stores that pack or unpack lanes. */
#ifndef RC_BASE_SIMD_MEMORY_H
#define RC_BASE_SIMD_MEMORY_H

#include "core/base/simd/types.h"

/* Gathers the four bytes at each offset, for offsets that are in a register. Plain loads are as quick as the
 * gather instructions, and on many processors quicker. */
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

/* A gather for RC_LANES indices that are already in memory. It never takes a vector apart, which makes
 * texturing measurably quicker than with rc_gather(). */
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

/* As rc_look_up(), in two tables that are interleaved. */
RC_INLINE void rc_look_up_pairs(const uint32_t (*table)[2], const uint32_t *indices, rc_uints out[2])
{
#if RC_LANES == 4
    const uint32x4_t low = vcombine_u32(vld1_u32(table[indices[0]]), vld1_u32(table[indices[1]])),
                     high = vcombine_u32(vld1_u32(table[indices[2]]), vld1_u32(table[indices[3]]));
    out[0] = vuzp1q_u32(low, high);
    out[1] = vuzp2q_u32(low, high);
#else
    __m256i eights[2][RC_LANES / 8];
#pragma GCC unroll 2
    for (int half = 0; half < RC_LANES / 8; half++, indices += 8) {
        __m256i each[8];
        __m256 fours[2];
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            each[i] = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)table[indices[i]]));
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++)
            fours[i] =
                (__m256)_mm256_blend_epi32(_mm256_blend_epi32(each[2 * i], each[2 * i + 1], 0x0c),
                                           _mm256_blend_epi32(each[2 * i + 4], each[2 * i + 5], 0xc0), 0xf0);
        eights[0][half] = (__m256i)_mm256_shuffle_ps(fours[0], fours[1], 0x88);
        eights[1][half] = (__m256i)_mm256_shuffle_ps(fours[0], fours[1], 0xdd);
    }
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        out[i] = (rc_uints)RC_NATIVE(
            _mm512_inserti64x4(_mm512_castsi256_si512(eights[i][0]), eights[i][1], 1), eights[i][0], 0);
#endif
}

/* Stores each lane as one byte. The lanes must be below 256. */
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

/* Stores the lanes that the mask selects one after another, and returns their number. May write a whole
 * vector. */
RC_INLINE int rc_compress_store(int32_t *out, rc_mask mask, rc_ints values)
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

/* Loads half a vector of bytes, and zero-extends each to 16 bits. */
RC_INLINE rc_u16s rc_widen_bytes(const uint8_t *bytes)
{
    return (rc_u16s)RC_NATIVE(_mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i *)bytes)),
                              _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)bytes)),
                              vmovl_u8(vld1_u8(bytes)));
}

/* Loads three bytes into each lane, whose top byte is 0. Reads a whole vector. */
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
