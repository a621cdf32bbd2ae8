#include "core/base/simd.h"
#include "core/imageio/png/filter.h"

enum { WIDTH = sizeof(rc_u8s), STRETCH = 16 };

RC_INLINE rc_u8s load(const uint8_t *bytes)
{
    return *(const rc_u8s *)bytes;
}

/* With the corner between left and up, the nearer of those to it is passed over; the corner itself wins
 * unless that one is at most half as far as the other. */
RC_INLINE rc_u8s paeth(rc_u8s left, rc_u8s up, rc_u8s corner)
{
    const rc_u8s low = rc_bytes_min(left, up), high = rc_bytes_max(left, up);
    const rc_u8s below = rc_bytes_max(corner, low) - low, beyond = high - rc_bytes_min(corner, high);
    return rc_bytes_if_at_most(below, beyond >> 1, high,
                               rc_bytes_if_at_most(beyond, below >> 1, low, corner));
}

RC_INLINE void filter_vectors(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    const int step = row.channels;
    for (int at = 0; at < step; at++)
        out[at] = (uint8_t)(row.bytes[at] - row.above[at]);
    for (int next = step; next < row.size; next += WIDTH) {
        const int at = RC_MIN(next, row.size - WIDTH);
        const uint8_t *here = row.bytes + at, *above = row.above + at;
        __builtin_prefetch(here + row.size); /* a frame is too large to have stayed near */
        *(rc_u8s *)(out + at) =
            load(here) -
            (filter == RC_ROW_UP ? load(above) : paeth(load(here - step), load(above), load(above - step)));
    }
}

void RC_WITH_ISA(rc_filter_row)(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    const bool wide = row.size >= row.channels + WIDTH;
    if (filter == RC_ROW_NONE)
        memcpy(out, row.bytes, (size_t)row.size);
    else if (filter == RC_ROW_UP && wide)
        filter_vectors(RC_ROW_UP, row, out);
    else if (filter == RC_ROW_PAETH && wide)
        filter_vectors(RC_ROW_PAETH, row, out);
    else
        rc_filter_row(filter, row, out);
}

/* A pixel needs the one before it, so only its channels go side by side. */
typedef int16_t pixel __attribute__((vector_size(16)));

RC_INLINE pixel load_pixel(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return (pixel)RC_NATIVE(_mm_cvtepu8_epi16(_mm_cvtsi32_si128((int)word)),
                            _mm_cvtepu8_epi16(_mm_cvtsi32_si128((int)word)), vmovl_u8(vcreate_u8(word)));
}

RC_INLINE void store_pixel(uint8_t *out, pixel value)
{
    const pixel packed = (pixel)RC_NATIVE(_mm_packus_epi16((__m128i)value, (__m128i)value),
                                          _mm_packus_epi16((__m128i)value, (__m128i)value),
                                          vuzp1q_u8((uint8x16_t)value, (uint8x16_t)value));
    memcpy(out, &packed, 4);
}

RC_INLINE pixel choose(pixel mask, pixel then, pixel otherwise)
{
    return (then & mask) | (otherwise & ~mask);
}

RC_INLINE pixel predict(rc_row_filter filter, pixel left, pixel up, pixel corner)
{
    if (filter != RC_ROW_PAETH)
        return filter == RC_ROW_SUB ? left : (left + up) >> 1;
    const pixel low = (pixel)RC_NATIVE(_mm_min_epi16((__m128i)left, (__m128i)up),
                                       _mm_min_epi16((__m128i)left, (__m128i)up), vminq_s16(left, up));
    const pixel high = (pixel)RC_NATIVE(_mm_max_epi16((__m128i)left, (__m128i)up),
                                        _mm_max_epi16((__m128i)left, (__m128i)up), vmaxq_s16(left, up));
    const pixel threshold = 3 * corner - up - left;
    return choose(threshold > low, choose(high > threshold, corner, low), high);
}

RC_INLINE bool stretch_is_zero(const uint8_t *bytes, int step)
{
    uint64_t any = 0;
    for (int at = 0; at < STRETCH * step; at += 8) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        any |= word;
    }
    return !any;
}

/* Returns how far it came. Each store spills into the next pixel. */
RC_INLINE int unfilter_pixels(rc_row_filter filter, rc_filter_input row, int step, uint8_t *out)
{
    pixel left = {0}, corner = {0};
    int at = 0;
    while (at + STRETCH * step + 4 <= row.size) {
        /* Once a row agrees with the one above, Paeth goes on copying that one. */
        if (filter == RC_ROW_PAETH && stretch_is_zero(row.bytes + at, step) &&
            (!at || memcmp(out + at - step, row.above + at - step, (size_t)step) == 0)) {
            memcpy(out + at, row.above + at, (size_t)STRETCH * (size_t)step);
            at += STRETCH * step;
            left = corner = load_pixel(row.above + at - step);
            continue;
        }
#pragma GCC unroll 4
        for (int i = 0; i < STRETCH; i++, at += step) {
            const pixel up = load_pixel(row.above + at);
            left = (load_pixel(row.bytes + at) + predict(filter, left, up, corner)) & 0xff;
            corner = up;
            store_pixel(out + at, left);
        }
    }
    return at;
}

RC_INLINE int unfilter_channels(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    return row.channels == 1   ? unfilter_pixels(filter, row, 1, out)
           : row.channels == 3 ? unfilter_pixels(filter, row, 3, out)
                               : unfilter_pixels(filter, row, 4, out);
}

void RC_WITH_ISA(rc_unfilter_row)(rc_row_filter filter, rc_filter_input row, uint8_t *out)
{
    int at = 0;
    switch (filter) {
    case RC_ROW_NONE:
        memcpy(out, row.bytes, (size_t)row.size);
        return;
    case RC_ROW_SUB:
        at = unfilter_channels(RC_ROW_SUB, row, out);
        break;
    case RC_ROW_UP:
        for (; at + WIDTH <= row.size; at += WIDTH)
            *(rc_u8s *)(out + at) = load(row.bytes + at) + load(row.above + at);
        break;
    case RC_ROW_AVERAGE:
        at = unfilter_channels(RC_ROW_AVERAGE, row, out);
        break;
    case RC_ROW_PAETH:
        at = unfilter_channels(RC_ROW_PAETH, row, out);
        break;
    }
    for (; at < row.size; at++)
        out[at] = (uint8_t)(row.bytes[at] + rc_predict(filter, row, out, at));
}
