/* Rasterizes a tile's triangles into its visibility buffer, with a Z-buffer test. */
#ifndef RC_ENGINE_RASTER_RASTERIZE_H
#define RC_ENGINE_RASTER_RASTERIZE_H

#include "core/engine/raster/frame.h"

/* `depth_bias` is as for rc_fill_find_plane(). */
void rc_rasterize_tile(const rc_prepared_scene *prepared, const rc_raster_frame *frame, int tile,
                       int depth_bias, rc_visibility_buffer *visibility);
RC_HAS_VARIANTS(rc_rasterize_tile);

/* Writes a triangle's corners on the screen, or its clipped polygon's, as a fan. Returns their number. */
int rc_raster_corners(const rc_raster_frame *frame, const rc_primitive *primitive,
                      rc_fill_corner out[RC_MAX_CLIPPED_CORNERS]);

#endif
