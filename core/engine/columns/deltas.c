#include "core/engine/columns/deltas.h"

#include <string.h>

void rc_accumulate_deltas(rc_row_deltas *deltas, int left, int width, const rc_image *target)
{
    const size_t bytes = (size_t)width * (size_t)target->channels;
    for (int y = 0; y < target->height; y++) {
        if (y >= deltas->first && y <= deltas->last) {
            uint8_t *row = deltas->rows + (size_t)y * rc_row_deltas_stride(target->channels);
            for (size_t i = 0; i < bytes; i++)
                deltas->above[i] ^= row[i];
            memset(row, 0, bytes);
        }
        memcpy(rc_image_at(target, left, y), deltas->above, bytes);
    }
}
