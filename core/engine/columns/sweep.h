/* Makes a strip's rows from the changes between them. */
#ifndef RC_ENGINE_COLUMNS_SWEEP_H
#define RC_ENGINE_COLUMNS_SWEEP_H

#include "core/engine/columns/strip.h"

/* An odd number of cache lines, so a column spreads over every set. Colours have room for a fourth byte. */
static inline size_t rc_changes_stride(int channels)
{
    return channels == 1 ? RC_STRIP_COLUMNS : 3 * RC_STRIP_COLUMNS + 128;
}

typedef struct rc_changes {
    uint8_t *rows;                       /* each pixel XOR the one above it */
    int first, last;                     /* the other rows are zero */
    uint8_t above[3 * RC_STRIP_COLUMNS]; /* the row above the picture */
} rc_changes;

/* Leaves `rows` zero, and uses up `above`. */
void rc_sweep(rc_changes *changes, int left, int width, const rc_image *target);
RC_HAS_VARIANTS(rc_sweep);

#endif
