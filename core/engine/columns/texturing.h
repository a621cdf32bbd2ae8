/* Texture-maps all of a strip's pixels: walls, floor and ceiling, filtered or not. */
#ifndef RC_ENGINE_COLUMNS_TEXTURING_H
#define RC_ENGINE_COLUMNS_TEXTURING_H

#include "core/engine/columns/strip.h"

typedef struct rc_texture_job {
    const rc_strip *strip; /* after rc_strip_find_walls() */
    const rc_surfaces *surfaces;
    const rc_view *view;
    const uint32_t *floor_depths; /* NULL if floor and ceiling are flat */
    uint8_t *deltas;              /* for rc_strip_draw_by_deltas() */
    const rc_image *target;
} rc_texture_job;

void rc_texture_strip(const rc_texture_job *job);
RC_HAS_VARIANTS(rc_texture_strip);

#endif
