/* Between rows of 16 bytes in memory, one for each lane, and vectors of their columns. Transposing takes far
 * fewer steps than gathering each column. */
#ifndef RC_BASE_SIMD_ROWS_H
#define RC_BASE_SIMD_ROWS_H

#include "core/base/simd/types.h"

/* Rows that are `stride` bytes apart. Lane i has row indices[i], or with no indices row i. */
typedef struct rc_rows {
    const void *base;
    size_t stride;
    const volatile uint32_t
        *indices; /* or else a compiler may take apart the vector that was stored there, which is slower */
    int gap;      /* words between one index and the next */
} rc_rows;

RC_INLINE rc_rows rc_rows_of(const void *base, size_t stride, const uint32_t *indices)
{
    return (rc_rows){base, stride, indices, 0};
}

RC_INLINE const void *rc_row_at(rc_rows rows, int lane)
{
    return (const char *)rows.base +
           (rows.indices ? rows.indices[lane * (1 + rows.gap)] : (size_t)lane) * rows.stride;
}

/* The rows of every `step`th lane from `first` on, side by side. */
RC_INLINE rc_ints rc_join_rows(rc_rows rows, int first, int step)
{
#if RC_LANES == 4
    (void)step;
    return *(const rc_ints *)rc_row_at(rows, first);
#else
    __m256i pairs[RC_LANES / 8];
#pragma GCC unroll 2
    for (int i = 0; i < RC_LANES / 8; i++, first += 2 * step)
        pairs[i] = _mm256_loadu2_m128i(rc_row_at(rows, first + step), rc_row_at(rows, first));
    return (rc_ints)RC_NATIVE(_mm512_inserti64x4(_mm512_castsi256_si512(pairs[0]), pairs[1], 1), pairs[0], 0);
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

/* The inverse of rc_load_word_rows(). Where rows overlap, the later one wins. */
RC_INLINE void rc_store_word_rows(void *base, size_t stride, rc_ints a, rc_ints b, rc_ints c, rc_ints d)
{
    rc_ints joined[4];
    rc_transpose_words(a, b, c, d, joined);
#pragma GCC unroll 16
    for (int lane = 0; lane < RC_LANES; lane++) {
        const rc_ints from = joined[lane % 4];
#if RC_LANES == 16
        const __m128i row = lane / 4 == 0   ? _mm512_castsi512_si128((__m512i)from)
                            : lane / 4 == 1 ? _mm512_extracti32x4_epi32((__m512i)from, 1)
                            : lane / 4 == 2 ? _mm512_extracti32x4_epi32((__m512i)from, 2)
                                            : _mm512_extracti32x4_epi32((__m512i)from, 3);
#elif RC_LANES == 8
        const __m128i row = lane / 4 == 0 ? _mm256_castsi256_si128((__m256i)from)
                                          : _mm256_extracti128_si256((__m256i)from, 1);
#else
        const rc_ints row = from;
#endif
        memcpy((char *)base + (size_t)lane * stride, &row, sizeof row);
    }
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
