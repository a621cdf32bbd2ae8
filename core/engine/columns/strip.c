#include "core/engine/columns/strip.h"

#define WALL_HEIGHT ((int64_t)1 << 32) /* v is Q.32 */

/* The first row whose v is at least `wanted`, clamped to the picture. */
static inline int row_reaching(int64_t wanted, int64_t first_v, int64_t v_step, int rows)
{
    if (first_v >= wanted)
        return 0;
    if (first_v + (rows - 1) * v_step < wanted)
        return rows;
    return (int)((uint64_t)(wanted - first_v + v_step - 1) / (uint64_t)v_step);
}

void rc_strip_find_walls(rc_strip *strip, const rc_view *view, int rows)
{
    for (int x = 0; x < strip->width; x++) {
        const int64_t first_v = rc_column_first_v(&strip->columns[x], view);
        const int64_t v_step = (int64_t)strip->columns[x].step * RC_ROW_ONE;
        strip->tops[x] = row_reaching(0, first_v, v_step, rows);
        strip->bottoms[x] = row_reaching(WALL_HEIGHT, first_v, v_step, rows);
    }
}
