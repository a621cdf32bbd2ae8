#include "core/engine/raster/cover.h"

int rc_raster_corners(const rc_raster_frame *frame, const rc_entry *entry,
                      rc_fill_corner out[RC_MAX_CLIPPED_CORNERS])
{
    for (int i = 0; i < 3; i++) {
        const rc_seen_vertex *vertex = &frame->stage.tiles.vertices[entry->positions[i]];
        out[i] = (rc_fill_corner){vertex->x, vertex->y, vertex->nearness};
    }
    if (out[0].nearness && out[1].nearness && out[2].nearness)
        return 3;
    const rc_remnant *remnant = &frame->remnants.items[frame->remnant_of[entry->triangle]];
    for (int i = 0; i < remnant->count; i++) {
        const rc_screen_point point = remnant->corners[i];
        out[i] = (rc_fill_corner){point.x, point.y, rc_nearness(point.z, frame->nearest)};
    }
    return remnant->count;
}

void rc_raster_cover(const rc_stage *stage, const rc_raster_frame *frame, int tile, int pushed_back,
                     rc_canvas *canvas)
{
    const rc_tiles *tiles = &frame->stage.tiles;
    const rc_members members = rc_tiles_members(tiles, tile);
    const rc_rect rect = rc_tile_rect(&frame->stage.lens, tile);
    rc_canvas_clear(canvas, frame->far_nearness);
    for (const uint32_t *member = members.items; member < members.items + members.count; member++) {
        const rc_entry *entry = &stage->geometry.entries[*member];
        const bool cull = rc_geometry_culls(&stage->geometry, entry->triangle);
        rc_fill_corner fan[RC_MAX_CLIPPED_CORNERS];
        const int count = rc_raster_corners(frame, entry, fan);
        for (int i = 2; i < count; i++) {
            rc_fill fill;
            if (!rc_fill_orient(fan[0], fan[i - 1], fan[i], &fill) || (cull && !fill.front))
                continue;
            rc_fill_find_plane(&fill, pushed_back);
            rc_fill_by_scanlines(&fill, entry->triangle,
                                 rc_rect_overlap(tiles->footprints[*member].bounds, rect), canvas);
        }
    }
}
