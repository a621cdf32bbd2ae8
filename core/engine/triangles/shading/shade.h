/* Colours a tile once its visible triangles are known, so that each pixel is shaded once. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_SHADE_H
#define RC_ENGINE_TRIANGLES_SHADING_SHADE_H

#include "core/engine/triangles/canvas.h"
#include "core/engine/triangles/stage.h"

/* `canvas` is NULL if the whole tile is background. A variant wants the canvas of a variant. */
void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile, const rc_canvas *canvas,
                   const rc_image *target);
RC_HAS_VARIANTS(rc_shade_tile);

typedef struct rc_pixel {
    int x, y;
} rc_pixel;

/* The colours of up to RC_PACKET pixels that show one triangle, before `color_bits` cuts them. If it has
 * panels, they lie in one. */
void rc_shade_pixels(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                     const rc_pixel pixels[], int count, rc_color colors[]);

#endif
