#include "core/engine/columns/sweep.h"

#include <string.h>

void rc_sweep(rc_changes *changes, int left, int width, const rc_image *target)
{
    const size_t bytes = (size_t)width * (size_t)target->channels;
    for (int y = 0; y < target->height; y++) {
        if (y >= changes->first && y <= changes->last) {
            uint8_t *row = changes->rows + (size_t)y * rc_changes_stride(target->channels);
            for (size_t i = 0; i < bytes; i++)
                changes->above[i] ^= row[i];
            memset(row, 0, bytes);
        }
        memcpy(rc_image_at(target, left, y), changes->above, bytes);
    }
}
