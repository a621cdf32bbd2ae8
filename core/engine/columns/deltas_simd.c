#include "core/base/simd.h"
#include "core/engine/columns/deltas.h"

enum { VECTOR = sizeof(rc_u8s), CACHE_LINE = 64, ROWS_AHEAD = 8 };

RC_INLINE void accumulate(rc_row_deltas *deltas, size_t bytes, int channels, uint8_t *out,
                          const rc_image *target)
{
    const size_t stride = rc_image_stride(target), vectors = (bytes + VECTOR - 1) / VECTOR;
    const int rows = target->height, first = deltas->first, last = deltas->last;
    uint8_t *delta = deltas->rows;
    rc_u8s row[sizeof deltas->above / VECTOR];
    memcpy(row, deltas->above, sizeof row);
    for (int y = 0; y < rows; y++, out += stride, delta += rc_row_deltas_stride(channels)) {
        if (y + ROWS_AHEAD < rows)
            for (size_t i = 0; i < bytes; i += CACHE_LINE)
                __builtin_prefetch(out + ROWS_AHEAD * stride + i, 1);
        if (y >= first && y <= last)
            for (size_t i = 0; i < vectors; i++) {
                row[i] ^= ((rc_u8s *)delta)[i];
                ((rc_u8s *)delta)[i] = (rc_u8s){0};
            }
        if (bytes == (size_t)channels * RC_STRIP_COLUMNS)
#pragma GCC unroll 36
            for (size_t i = 0; i < vectors; i++)
                ((rc_u8s *)out)[i] = row[i];
        else
            memcpy(out, row, bytes);
    }
}

void RC_WITH_ISA(rc_accumulate_deltas)(rc_row_deltas *deltas, int left, int width, const rc_image *target)
{
    uint8_t *out = rc_image_at(target, left, 0);
    if (width < RC_STRIP_COLUMNS)
        accumulate(deltas, (size_t)width * (size_t)target->channels, target->channels, out, target);
    else if (target->channels == 1)
        accumulate(deltas, RC_STRIP_COLUMNS, 1, out, target);
    else
        accumulate(deltas, (size_t)3 * RC_STRIP_COLUMNS, 3, out, target);
}
