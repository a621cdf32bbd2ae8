/* Makes a strip's rows from the deltas between them, by a running XOR (see strip.c). */
#ifndef RC_ENGINE_COLUMNS_DELTAS_H
#define RC_ENGINE_COLUMNS_DELTAS_H

#include "core/engine/columns/strip.h"

/* An odd number of cache lines, so that a column spreads over every cache set. Colours have room for a fourth
 * byte. */
static inline size_t rc_row_deltas_stride(int channels)
{
    return channels == 1 ? RC_STRIP_COLUMNS : 3 * RC_STRIP_COLUMNS + 128;
}

typedef struct rc_row_deltas {
    uint8_t *rows;                       /* each pixel XOR the one above it */
    int first, last;                     /* the other rows are zero */
    uint8_t above[3 * RC_STRIP_COLUMNS]; /* the row above the picture */
} rc_row_deltas;

/* Leaves `rows` zero, and overwrites `above`. */
void rc_accumulate_deltas(rc_row_deltas *deltas, int left, int width, const rc_image *target);
RC_HAS_VARIANTS(rc_accumulate_deltas);

#endif
