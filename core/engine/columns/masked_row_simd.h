/* A row of a strip with holes in it, packed as the picture is, to be drawn over one or more rows. */
#ifndef RC_ENGINE_COLUMNS_MASKED_ROW_SIMD_H
#define RC_ENGINE_COLUMNS_MASKED_ROW_SIMD_H

#include "core/engine/columns/strip.h"
#include "core/image/colors_simd.h"

typedef struct rc_masked_row {
    uint8_t values[3 * RC_STRIP_COLUMNS], kept[3 * RC_STRIP_COLUMNS]; /* a hole is 0, and keeps every bit */
} rc_masked_row;

/* `holes` is -1 or 0 in each lane. */
RC_INLINE void rc_masked_row_set(rc_masked_row *row, int x, rc_uints values, rc_ints holes, int channels)
{
    rc_pixels_store(row->values + x * channels, values & ~(rc_uints)holes, RC_LANES, channels);
    rc_pixels_store(row->kept + x * channels, (rc_uints)holes >> (channels == 1 ? 24 : 8), RC_LANES,
                    channels);
}

RC_INLINE rc_u8s rc_masked_vector(const rc_masked_row *row, const uint8_t *out, size_t at)
{
    return (*(const rc_u8s *)(out + at) & *(const rc_u8s *)(row->kept + at)) |
           *(const rc_u8s *)(row->values + at);
}

/* The last vector overlaps the one before, so that nothing past the row is touched. */
RC_INLINE void rc_masked_row_draw(const rc_masked_row *row, size_t size, uint8_t *out)
{
    if (size < sizeof(rc_u8s)) {
        for (size_t at = 0; at < size; at++)
            out[at] = (out[at] & row->kept[at]) | row->values[at];
        return;
    }
    const size_t end = size - sizeof(rc_u8s);
    const rc_u8s last = rc_masked_vector(row, out, end);
    for (size_t at = 0; at < end; at += sizeof(rc_u8s))
        *(rc_u8s *)(out + at) = rc_masked_vector(row, out, at);
    *(rc_u8s *)(out + end) = last;
}

#endif
