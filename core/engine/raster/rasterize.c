#include "core/engine/raster/rasterize.h"

int rc_raster_corners(const rc_raster_frame *frame, const rc_primitive *primitive,
                      rc_fill_corner out[RC_MAX_CLIPPED_CORNERS])
{
    for (int i = 0; i < 3; i++) {
        const rc_projected_vertex *vertex = &frame->prepared.tiles.vertices[primitive->positions[i]];
        out[i] = (rc_fill_corner){vertex->x, vertex->y, vertex->inverse_depth};
    }
    if (out[0].inverse_depth && out[1].inverse_depth && out[2].inverse_depth)
        return 3;
    const rc_clipped_polygon *polygon = &frame->clipped.items[frame->clipped_index[primitive->triangle]];
    for (int i = 0; i < polygon->count; i++) {
        const rc_screen_point point = polygon->corners[i];
        out[i] = (rc_fill_corner){point.x, point.y, rc_inverse_depth(point.z, frame->nearest)};
    }
    return polygon->count;
}

void rc_rasterize_tile(const rc_prepared_scene *prepared, const rc_raster_frame *frame, int tile,
                       int depth_bias, rc_visibility_buffer *visibility)
{
    const rc_tiles *tiles = &frame->prepared.tiles;
    const rc_bin bin = rc_tile_bin(tiles, tile);
    const rc_rect rect = rc_tile_rect(&frame->prepared.camera, tile);
    rc_visibility_clear(visibility, frame->far_inverse_depth);
    for (const uint32_t *index = bin.items; index < bin.items + bin.count; index++) {
        const rc_primitive *primitive = &prepared->geometry.primitives[*index];
        const bool cull = rc_geometry_culls(&prepared->geometry, primitive->triangle);
        rc_fill_corner fan[RC_MAX_CLIPPED_CORNERS];
        const int count = rc_raster_corners(frame, primitive, fan);
        rc_seen_cutout storage;
        const rc_seen_cutout *cutout = rc_cutout_seen(prepared, &frame->prepared, primitive, &storage);
        for (int i = 2; i < count; i++) {
            rc_fill fill;
            if (!rc_fill_orient(fan[0], fan[i - 1], fan[i], &fill) || (cull && !fill.front))
                continue;
            rc_fill_find_plane(&fill, depth_bias);
            rc_fill_by_scanlines(&fill, primitive->triangle, cutout,
                                 rc_rect_overlap(tiles->footprints[*index].bounds, rect), visibility);
        }
    }
}
