/* Draws a strip of neighbouring columns: walls, floor and ceiling. */
#ifndef RC_ENGINE_COLUMNS_STRIP_H
#define RC_ENGINE_COLUMNS_STRIP_H

#include "core/engine/columns/surfaces.h"
#include "core/engine/columns/view.h"

/* Three cache lines: whole pixels of 1 or 3 bytes, and an odd count, so a column spreads over every set. */
enum { RC_STRIP_BYTES = 192 };

/* What one column shows. Row y is at v = eye_drop + (first_row + y) * step, counted down from the ceiling:
 * ceiling below 0, the wall's texel row floor(v * height) from 0 to 1, and floor beyond. */
typedef struct rc_column {
    uint32_t step; /* Q8.24 wall heights a row */
    uint32_t u;    /* the texel column */
    uint8_t type;  /* 0 where the level or the far limit ends the ray */
    bool x_face;
    uint16_t along;       /* Q0.16 from the wall's left edge, for filtering */
    int32_t ray_x, ray_z; /* Q8.24 cells a unit of depth, for floors */
} rc_column;

typedef struct rc_strip {
    int left, width;
    rc_column columns[RC_STRIP_BYTES];
    int tops[RC_STRIP_BYTES], bottoms[RC_STRIP_BYTES]; /* a wall's first row, and the row after its last */
} rc_strip;

/* Wants `left`, `width` and `columns`. `changes` is RC_STRIP_BYTES zeros a row, and is left so. */
void rc_strip_draw(rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view, uint8_t *changes,
                   const rc_image *target);

#endif
