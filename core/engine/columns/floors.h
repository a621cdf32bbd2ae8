/* Floor casting: textured floors and ceilings, a row of constant depth at a time. */
#ifndef RC_ENGINE_COLUMNS_FLOORS_H
#define RC_ENGINE_COLUMNS_FLOORS_H

#include "core/engine/columns/strip.h"

/* For each row, the Q16.16 depth at which it meets the floor or the ceiling. */
void rc_floor_depths(const rc_view *view, int rows, uint32_t *depths);
/* Textures what rc_strip_draw_by_deltas() left flat. */
void rc_floors_draw(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                    const uint32_t *depths, const rc_image *target);

#endif
