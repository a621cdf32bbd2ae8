#include "core/engine/columns/strip.h"

void rc_strip_find_walls(rc_strip *strip, const rc_view *view, int rows)
{
    for (int x = 0; x < strip->width; x++) {
        const int64_t first_v = rc_column_first_v(&strip->columns[x], view);
        const int64_t v_step = (int64_t)strip->columns[x].step * RC_ROW_ONE;
        strip->tops[x] = rc_row_reaching(0, first_v, v_step, rows);
        strip->bottoms[x] = rc_row_reaching(RC_WHOLE_HEIGHT, first_v, v_step, rows);
    }
}
