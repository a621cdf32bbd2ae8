#include "core/engine/triangles/compositing/depths.h"

#include "core/engine/triangles/triangle_setup.h"

static int32_t depth_at_z(const rc_pinhole_camera *camera, int64_t z)
{
    return (int32_t)RC_MIN((RC_MAX(z, 0) << camera->point_shift) / camera->focal, RC_MAX_DEPTH);
}

rc_depth_plane rc_depth_plane_of(const rc_prepared_frame *frame, const uint32_t positions[3], rc_rect tile)
{
    /* The sky only asks whether there is a triangle. */
    if (!frame->posed->scene->fog && frame->sprites.list.count == 0)
        return (rc_depth_plane){0};
    const rc_pinhole_camera *camera = &frame->camera;
    rc_ivec c[3];
    rc_triangle_setup setup;
    rc_tiles_corners_at(&frame->tiles, positions, c);
    rc_set_up_triangle(camera, c, &setup);
    const rc_edge_function sum =
        rc_edge_function_at(camera, rc_ivec_times(rc_triangle_normal(&setup), -1), tile.left, tile.top);
    const rc_real_plane plane = {rc_wide_to_double(sum.value), rc_wide_to_double(sum.across),
                                 rc_wide_to_double(sum.down)};
    const double scale = rc_plane_fit(plane, tile, 1 << RC_DIVISOR_BITS);
    return (rc_depth_plane){rc_divisor_plane(plane, scale),
                            rc_dividend_from(ldexp((double)setup.dividend, setup.divisor_shift) * scale),
                            depth_at_z(camera, RC_MIN(c[0].z, RC_MIN(c[1].z, c[2].z))),
                            depth_at_z(camera, RC_MAX(c[0].z, RC_MAX(c[1].z, c[2].z)))};
}

void rc_find_depths(const rc_prepared_frame *frame, rc_rect tile, const rc_visibility_buffer *visibility,
                    rc_tile_buffer *buffer)
{
    rc_tile_buffer_clear(buffer, tile);
    uint32_t known = RC_NO_INDEX;
    rc_depth_plane plane = {0};
    for (int y = tile.top; visibility && y <= tile.bottom; y++)
        for (int x = tile.left; x <= tile.right; x++) {
            const uint32_t triangle = visibility->triangles[rc_visibility_index(x, y)];
            if (triangle == RC_NO_INDEX)
                continue;
            if (triangle != known)
                plane = rc_depth_plane_of(
                    frame, frame->posed->geometry.mesh.triangles.items[triangle].positions, tile);
            known = triangle;
            const int32_t depth =
                rc_quotient(plane.dividend, rc_divisor_at(plane.divisor, x - tile.left, y - tile.top));
            buffer->depths[rc_tile_index(x, y)] = RC_CLAMP(depth, plane.least, plane.most);
        }
}
