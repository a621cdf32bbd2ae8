/* The rasterizer's work before any tile: clipping, each vertex's nearness, and the lines and points. */
#ifndef RC_ENGINE_RASTER_FRAME_H
#define RC_ENGINE_RASTER_FRAME_H

#include "core/engine/raster/fill.h"
#include "core/engine/raster/line.h"
#include "core/engine/triangles/stage.h"

/* What clipping left of a triangle. */
typedef struct rc_remnant {
    int count;
    rc_screen_point corners[RC_MAX_CLIPPED_CORNERS];
} rc_remnant;

typedef struct rc_raster_frame {
    rc_stage_frame stage;
    int64_t nearest;
    int32_t far_nearness; /* only what is nearer shows */
    uint32_t *remnant_of; /* of each triangle that had to be clipped */
    RC_LIST(rc_remnant) remnants;
    rc_dots dots; /* no pixels if the scene has no lines or points */
} rc_raster_frame;

/* The engine's setup(). */
rc_status rc_raster_setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                          rc_error *err);

#endif
