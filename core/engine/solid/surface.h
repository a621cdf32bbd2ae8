/* The colour at a point of a triangle: texture, vertex colours, normals, lights, shadows and mirrors. */
#ifndef RC_ENGINE_SOLID_SURFACE_H
#define RC_ENGINE_SOLID_SURFACE_H

#include "core/engine/solid/spots.h"
#include "core/engine/solid/stage.h"

static inline rc_color rc_color_mapped(const uint8_t table[256], rc_color color)
{
    return RC_RGB(table[color & 0xff], table[color >> 8 & 0xff], table[color >> 16]);
}

/* The corners' `weights` may have any scale; one below 0 counts as 0. */
rc_color rc_surface_color(const rc_stage *stage, const rc_stage_frame *frame, uint32_t triangle,
                          const rc_wide weights[3]);
/* The same point made ready for rc_light_spots(), for a lit surface that is no mirror. */
rc_spot rc_surface_spot(const rc_stage *stage, const rc_stage_frame *frame, uint32_t triangle,
                        const rc_wide weights[3]);

#endif
