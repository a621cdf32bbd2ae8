/* Walls with bilinear filtering. */
#ifndef RC_ENGINE_COLUMNS_FILTERED_H
#define RC_ENGINE_COLUMNS_FILTERED_H

#include "core/engine/columns/strip.h"

/* Draws over the nearest texels that rc_strip_draw_by_deltas() gave them. */
void rc_filtered_walls_draw(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                            const rc_image *target);

#endif
