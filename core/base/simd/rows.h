/* Between rows of 16 bytes in memory, one for each lane, and vectors of their columns. Transposing takes far
 * fewer steps than gathering each column. */
#ifndef RC_BASE_SIMD_ROWS_H
#define RC_BASE_SIMD_ROWS_H

#include "core/base/simd/types.h"

/* Lane i has the row at offsets[i] bytes, or with no offsets at i * stride. */
typedef struct rc_rows {
    const void *base;
    size_t stride;
    const volatile uint32_t
        *offsets; /* a compiler would take apart the vector that was stored there, which is slower */
} rc_rows;

RC_INLINE rc_rows rc_spaced_rows(const void *base, size_t stride)
{
    return (rc_rows){base, stride, NULL};
}

RC_INLINE rc_rows rc_scattered_rows(const void *base, const uint32_t offsets[RC_LANES])
{
    return (rc_rows){base, 0, offsets};
}

RC_INLINE const void *rc_row_at(rc_rows rows, int lane)
{
    return (const char *)rows.base + (rows.offsets ? rows.offsets[lane] : (size_t)lane * rows.stride);
}

/* The rows of every `step`th lane from `first` on, side by side. */
RC_INLINE rc_ints rc_join_rows(rc_rows rows, int first, int step)
{
#if RC_LANES == 4
    (void)step;
    return *(const rc_ints *)rc_row_at(rows, first);
#elif RC_LANES == 8
    return (rc_ints)_mm256_loadu2_m128i(rc_row_at(rows, first + step), rc_row_at(rows, first));
#else
    __m512i joined = _mm512_castsi128_si512(_mm_loadu_si128(rc_row_at(rows, first)));
    joined = _mm512_inserti32x4(joined, _mm_loadu_si128(rc_row_at(rows, first + step)), 1);
    joined = _mm512_inserti32x4(joined, _mm_loadu_si128(rc_row_at(rows, first + 2 * step)), 2);
    return (rc_ints)_mm512_inserti32x4(joined, _mm_loadu_si128(rc_row_at(rows, first + 3 * step)), 3);
#endif
}

/* Within each 16 bytes, interleaves the first or the second halves of the two, by words or by pairs of words.
 */
RC_INLINE rc_ints rc_zip_words(rc_ints a, rc_ints b, int half)
{
    return (rc_ints)RC_NATIVE(
        half ? _mm512_unpackhi_epi32((__m512i)a, (__m512i)b) : _mm512_unpacklo_epi32((__m512i)a, (__m512i)b),
        half ? _mm256_unpackhi_epi32((__m256i)a, (__m256i)b) : _mm256_unpacklo_epi32((__m256i)a, (__m256i)b),
        half ? vzip2q_s32(a, b) : vzip1q_s32(a, b));
}

RC_INLINE rc_ints rc_zip_pairs(rc_ints a, rc_ints b, int half)
{
    return (rc_ints)RC_NATIVE(
        half ? _mm512_unpackhi_epi64((__m512i)a, (__m512i)b) : _mm512_unpacklo_epi64((__m512i)a, (__m512i)b),
        half ? _mm256_unpackhi_epi64((__m256i)a, (__m256i)b) : _mm256_unpacklo_epi64((__m256i)a, (__m256i)b),
        half ? vzip2q_s64((int64x2_t)a, (int64x2_t)b) : vzip1q_s64((int64x2_t)a, (int64x2_t)b));
}

/* Transposes each square of 4x4 words. */
RC_INLINE void rc_transpose_words(rc_ints a, rc_ints b, rc_ints c, rc_ints d, rc_ints out[4])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        out[i] = rc_zip_pairs(rc_zip_words(a, b, i / 2), rc_zip_words(c, d, i / 2), i % 2);
}

/* out[i] gets word i of each lane's row. */
RC_INLINE void rc_load_word_rows(rc_rows rows, rc_ints out[4])
{
    rc_transpose_words(rc_join_rows(rows, 0, 4), rc_join_rows(rows, 1, 4), rc_join_rows(rows, 2, 4),
                       rc_join_rows(rows, 3, 4), out);
}

/* The same for rows of two doubles, and the first (0) or second (1) half of the lanes. */
RC_INLINE void rc_load_double_rows(rc_rows rows, int half, rc_doubles out[2])
{
    const rc_ints even = rc_join_rows(rows, half * RC_LANES / 2, 2),
                  odd = rc_join_rows(rows, half * RC_LANES / 2 + 1, 2);
    out[0] = (rc_doubles)rc_zip_pairs(even, odd, 0);
    out[1] = (rc_doubles)rc_zip_pairs(even, odd, 1);
}

/* The first 16 bytes of each of those elements of an array, which has less than 4 GB. */
RC_INLINE void rc_gather_word_rows(const void *array, size_t size, rc_ints indices, rc_ints out[4])
{
    uint32_t offsets[RC_LANES];
    *(rc_uints *)offsets = (rc_uints)indices * (uint32_t)size;
    rc_load_word_rows(rc_scattered_rows(array, offsets), out);
}

/* Stores the 16 bytes at that place of a vector. */
RC_INLINE void rc_store_row(void *out, rc_ints rows, int place)
{
#if RC_LANES == 16
    const __m128i row = place == 0   ? _mm512_castsi512_si128((__m512i)rows)
                        : place == 1 ? _mm512_extracti32x4_epi32((__m512i)rows, 1)
                        : place == 2 ? _mm512_extracti32x4_epi32((__m512i)rows, 2)
                                     : _mm512_extracti32x4_epi32((__m512i)rows, 3);
#elif RC_LANES == 8
    const __m128i row =
        place == 0 ? _mm256_castsi256_si128((__m256i)rows) : _mm256_extracti128_si256((__m256i)rows, 1);
#else
    (void)place;
    const rc_ints row = rows;
#endif
    memcpy(out, &row, sizeof row);
}

/* The inverse of rc_load_word_rows(). Where rows overlap, the later one wins. */
RC_INLINE void rc_store_word_rows(void *base, size_t stride, rc_ints a, rc_ints b, rc_ints c, rc_ints d)
{
    rc_ints joined[4];
    rc_transpose_words(a, b, c, d, joined);
#pragma GCC unroll 16
    for (int lane = 0; lane < RC_LANES; lane++)
        rc_store_row((char *)base + (size_t)lane * stride, joined[lane % 4], lane / 4);
}

/* Stores the lanes that the mask selects. May read the others and write them back. */
RC_INLINE void rc_store_where(void *out, rc_mask mask, rc_ints values)
{
#if RC_LANES == 16
    _mm512_mask_storeu_epi32(out, mask, (__m512i)values);
#else
    *(rc_ints *)out = rc_select(mask, values, *(rc_ints *)out);
#endif
}

#endif
