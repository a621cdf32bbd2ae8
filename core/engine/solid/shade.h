/* Colours a tile once its visible triangles are known, so that each pixel is shaded once. */
#ifndef RC_ENGINE_SOLID_SHADE_H
#define RC_ENGINE_SOLID_SHADE_H

#include "core/engine/solid/stage.h"

typedef struct rc_tile_view {
    const uint32_t *triangles; /* RC_NO_INDEX for none; NULL if the whole tile is background */
    const uint32_t *depths;    /* along the rays; only the tracer has them */
    int pitch;
} rc_tile_view;

void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile, const rc_tile_view *view,
                   const rc_image *target);

#endif
