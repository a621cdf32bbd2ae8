/* The depth buffer of one tile. */
#ifndef RC_ENGINE_RASTER_COVER_H
#define RC_ENGINE_RASTER_COVER_H

#include "core/engine/raster/frame.h"

/* The triangles are `pushed_back` by so many pixels' worth of their slope. */
void rc_raster_cover(const rc_stage *stage, const rc_raster_frame *frame, int tile, int pushed_back,
                     rc_canvas *canvas);
RC_HAS_VARIANTS(rc_raster_cover);

/* False if the triangle had to be clipped. Its corners are then all at 0. */
RC_INLINE bool rc_raster_whole(const rc_raster_frame *frame, const rc_entry *entry, rc_fill_corner out[3])
{
    for (int i = 0; i < 3; i++) {
        const rc_seen_vertex *vertex = &frame->stage.tiles.vertices[entry->positions[i]];
        out[i] = (rc_fill_corner){vertex->x, vertex->y, vertex->nearness};
    }
    if (out[0].nearness && out[1].nearness && out[2].nearness)
        return true;
    out[0] = out[1] = out[2] = (rc_fill_corner){0};
    return false;
}

/* A triangle on the screen, or what clipping left of it: a fan round the first corner. Returns the count. */
static inline int rc_raster_corners(const rc_raster_frame *frame, const rc_entry *entry,
                                    rc_fill_corner out[RC_MAX_CLIPPED_CORNERS])
{
    if (rc_raster_whole(frame, entry, out))
        return 3;
    const rc_remnant *remnant = &frame->remnants.items[frame->remnant_of[entry->triangle]];
    for (int i = 0; i < remnant->count; i++) {
        const rc_screen_point point = remnant->corners[i];
        out[i] = (rc_fill_corner){point.x, point.y, rc_nearness(point.z, frame->nearest)};
    }
    return remnant->count;
}

#endif
