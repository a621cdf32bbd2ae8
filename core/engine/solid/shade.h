/* Colours a tile once its visible triangles are known, so that each pixel is shaded once. */
#ifndef RC_ENGINE_SOLID_SHADE_H
#define RC_ENGINE_SOLID_SHADE_H

#include "core/engine/solid/stage.h"

/* `sightings` has rows of RC_TILE_WIDTH; NULL is a tile of background. */
void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile,
                   const rc_sighting *sightings, const rc_image *target);

#endif
