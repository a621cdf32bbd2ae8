/* The rasterizer's work for a frame, before any tile: clipping, each vertex's inverse depth, and the lines
 * and points. */
#ifndef RC_ENGINE_RASTER_FRAME_H
#define RC_ENGINE_RASTER_FRAME_H

#include "core/engine/interface.h"
#include "core/engine/raster/fill.h"
#include "core/engine/raster/line.h"
#include "core/engine/triangles/prepared.h"

/* What clipping left of a triangle. */
typedef struct rc_clipped_polygon {
    int count;
    rc_screen_point corners[RC_MAX_CLIPPED_CORNERS];
} rc_clipped_polygon;

typedef struct rc_raster_frame {
    rc_prepared_frame prepared;
    int64_t nearest;           /* the smallest z that is drawn, which scales every inverse depth */
    int32_t far_inverse_depth; /* of the far plane */
    uint32_t *clipped_index;   /* in `clipped`, for each triangle that had to be clipped */
    RC_LIST(rc_clipped_polygon) clipped;
    rc_line_buffer lines; /* no pixels if the scene has no lines or points */
} rc_raster_frame;

/* The engine's setup(). */
rc_status rc_raster_setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                          rc_error *err);

#endif
