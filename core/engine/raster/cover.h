/* The depth buffer of one tile. */
#ifndef RC_ENGINE_RASTER_COVER_H
#define RC_ENGINE_RASTER_COVER_H

#include "core/engine/raster/frame.h"

/* The triangles are `pushed_back` by so many pixels' worth of their slope. */
void rc_raster_cover(const rc_stage *stage, const rc_raster_frame *frame, int tile, int pushed_back,
                     rc_canvas *canvas);
RC_HAS_VARIANTS(rc_raster_cover);

/* A triangle on the screen, or what clipping left of it: a fan round the first corner. Returns the count. */
int rc_raster_corners(const rc_raster_frame *frame, const rc_entry *entry,
                      rc_fill_corner out[RC_MAX_CLIPPED_CORNERS]);

#endif
