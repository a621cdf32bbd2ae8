/* A vertical strip of neighbouring screen columns, which is the unit of work for a thread. */
#ifndef RC_ENGINE_COLUMNS_STRIP_H
#define RC_ENGINE_COLUMNS_STRIP_H

#include "core/engine/columns/surfaces.h"
#include "core/engine/columns/view.h"

enum { RC_STRIP_COLUMNS = 192 };
#define RC_WHOLE_HEIGHT ((int64_t)1 << 32) /* v is Q.32 */

/* What one column shows. Row y is at v = eye_drop + (first_row + y) * step, counted down from the ceiling:
 * ceiling below 0, the wall's texel row floor(v * height) from 0 to 1, and floor beyond. */
typedef struct rc_column {
    uint32_t step; /* Q8.24 wall heights per row */
    uint16_t u;    /* the texel column */
    uint16_t type; /* 0 where the level or the far limit ends the ray; doors are from RC_FIRST_DOOR_TYPE */
    bool x_face;
    uint16_t along;       /* Q0.16 from the wall's left edge, for filtering */
    int32_t ray_x, ray_z; /* Q8.24 cells per unit of depth, for floor casting */
    uint32_t depth;       /* Q16.16 */
} rc_column;

typedef struct rc_strip {
    int left, width;
    rc_column columns[RC_STRIP_COLUMNS];
    int tops[RC_STRIP_COLUMNS],
        bottoms[RC_STRIP_COLUMNS]; /* a wall's first row, and the row after its last */
} rc_strip;

/* Q.32: the v of row 0. */
static inline int64_t rc_column_first_v(const rc_column *column, const rc_view *view)
{
    return ((int64_t)view->eye_drop << 16) + (int64_t)view->first_row * column->step;
}

/* The first row whose v is at least `wanted`, clamped to the picture. */
static inline int rc_row_reaching(int64_t wanted, int64_t first_v, int64_t v_step, int rows)
{
    if (first_v >= wanted)
        return 0;
    if (first_v + (rows - 1) * v_step < wanted)
        return rows;
    return (int)((uint64_t)(wanted - first_v + v_step - 1) / (uint64_t)v_step);
}

/* Finds `tops` and `bottoms` from `width` and `columns`. */
void rc_strip_find_walls(rc_strip *strip, const rc_view *view, int rows);

#endif
