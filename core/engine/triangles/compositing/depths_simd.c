#include "core/engine/triangles/compositing/depths.h"
#include "core/engine/triangles/compositing/planes_simd.h"
#include "core/engine/triangles/visibility_simd.h"

void RC_WITH_ISA(rc_find_depths)(const rc_prepared_frame *frame, rc_rect tile,
                                 const rc_visibility_buffer *visibility, rc_tile_buffer *buffer)
{
    rc_tile_buffer_clear(buffer, tile);
    int32_t pixels[RC_TILE_PIXELS + RC_LANES];
    for (size_t next = 0; visibility && next < visibility->visible_count; next++) {
        const uint32_t index = rc_visible_primitive(visibility, next);
        const rc_primitive *primitive = &frame->posed->geometry.primitives[index];
        const int count =
            rc_find_pixels(visibility, primitive->triangle,
                           rc_rect_overlap(frame->tiles.footprints[index].bounds, tile), pixels);
        if (count == 0)
            continue;
        *(rc_ints *)&pixels[count] = rc_broadcast(pixels[0]);
        const rc_depth_plane plane = rc_depth_plane_of(frame, primitive->positions, tile);
        for (int done = 0; done < count; done += RC_LANES) {
            const rc_ints at = *(const rc_ints *)&pixels[done];
            /* A stamp may reach past the picture's last row, for which the plane has no room. */
            const rc_ints x = RC_VISIBILITY_X(at), y = RC_VISIBILITY_Y(at),
                          row = rc_min(y, rc_broadcast(tile.bottom - tile.top));
            const rc_ints divisors = rc_plane_at_lanes(plane.divisor, x, row) >> RC_DIVISOR_FRACTION_BITS;
            const rc_ints depths =
                rc_clamp(rc_quotients(rc_same_dividends(plane.dividend), divisors), plane.least, plane.most);
            const rc_ints offsets = y * RC_TILE_WIDTH + x;
            for (int lane = 0; lane < RC_LANES; lane++)
                buffer->depths[offsets[lane]] = depths[lane];
        }
    }
}
