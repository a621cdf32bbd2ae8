/* Drawing by deltas. A wall's texture is mostly magnified, so most pixels equal the one above. Each column
 * therefore records only the rows where its value changes, as the XOR of old and new, and one running XOR
 * down the strip turns these deltas into whole rows. Divisions only find those rows; the pixels are
 * exactly those of rc_column's formula. */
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

/* Draws a strip, after rc_strip_find_walls(), with flat floors and no filtering. `deltas` has
 * rc_row_deltas_stride() zeros for each row, and is left so. */
void rc_strip_draw_by_deltas(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                             rc_cpu cpu, uint8_t *deltas, const rc_image *target);
/* The running XOR. Leaves `rows` zero, and overwrites `above`. */
void rc_accumulate_deltas(rc_row_deltas *deltas, int left, int width, const rc_image *target);
RC_HAS_VARIANTS(rc_accumulate_deltas);

#endif
