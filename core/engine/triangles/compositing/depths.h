/* The depth of the triangle at each pixel of a tile. The visibility buffer's own depths would not do: they
 * depend on the engine, and in the tracer on the instruction set. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_DEPTHS_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_DEPTHS_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/visibility.h"

/* The depth is dividend / divisor, held between those of the corners: a pixel that the rasterizer gives to a
 * triangle may lie just outside it. */
typedef struct rc_depth_plane {
    rc_fixed_plane divisor; /* from the tile's corner */
    int64_t dividend;
    int32_t least, most;
} rc_depth_plane;

rc_depth_plane rc_depth_plane_of(const rc_prepared_frame *frame, const uint32_t positions[3], rc_rect tile);
/* Starts the buffer for that tile. `visibility` is as for rc_shade_tile(). */
void rc_find_depths(const rc_prepared_frame *frame, rc_rect tile, const rc_visibility_buffer *visibility,
                    rc_tile_buffer *buffer);
RC_HAS_VARIANTS(rc_find_depths);

#endif
