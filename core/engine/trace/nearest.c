/* All primary rays start at the eye, so an edge function is linear in the pixel's x and y, and is stepped by
 * addition. */
#include "core/engine/trace/nearest.h"

#include "core/engine/triangles/triangle_setup.h"

static bool can_be_hit(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                       const rc_primitive *primitive, rc_triangle_setup *setup)
{
    rc_ivec corners[3];
    rc_tiles_corners_at(&frame->tiles, primitive->positions, corners);
    return rc_set_up_triangle(&frame->camera, corners, setup) &&
           (setup->front || !rc_geometry_culls(&prepared->geometry, primitive->triangle));
}

/* Here the negated depth stands in for the inverse depth: it orders hits alike, and is exact. */
static inline bool is_nearer(const rc_pinhole_camera *camera, uint32_t triangle, uint32_t depth,
                             int32_t inverse_depth, uint32_t visible)
{
    const int32_t negated = -(int32_t)depth;
    return depth > camera->near && depth < camera->far &&
           (negated > inverse_depth || (negated == inverse_depth && triangle < visible));
}

/* Follows one edge down the rows. `skipped` counts the pixels of a row that are outside it, from the side
 * where the edge function is smallest. */
typedef struct edge_walker {
    rc_int128 value,
        inward; /* at the first pixel not skipped, and the change per pixel away from that side */
    int skipped;
    bool from_left;
} edge_walker;

static edge_walker edge_walker_from(const rc_edge_function *edge, int width)
{
    if (edge->across >= 0)
        return (edge_walker){edge->value, edge->across, 0, true};
    return (edge_walker){edge->value + edge->across * (width - 1), -edge->across, 0, false};
}

static void find_boundary(edge_walker *walker, int width)
{
    for (; walker->skipped < width && walker->value < 0; walker->skipped++)
        walker->value += walker->inward;
    for (; walker->skipped > 0 && walker->value >= walker->inward; walker->skipped--)
        walker->value -= walker->inward;
}

static void scan_triangle(const rc_pinhole_camera *camera, uint32_t triangle, uint32_t label,
                          const rc_triangle_setup *setup, const rc_seen_cutout *cutout, rc_rect area,
                          rc_visibility_buffer *visibility)
{
    const int width = area.right - area.left + 1;
    rc_edge_function edges[3], sum = {0};
    edge_walker walkers[3];
    for (int i = 0; i < 3; i++) {
        const rc_edge_function edge = edges[i] =
            rc_edge_function_at(camera, setup->edges[i], area.left, area.top);
        if (edge.value + RC_MAX(edge.across, 0) * (width - 1) +
                RC_MAX(edge.down, 0) * (area.bottom - area.top) <
            0)
            return;
        walkers[i] = edge_walker_from(&edge, width);
        sum = (rc_edge_function){sum.value + edge.value, sum.across + edge.across, sum.down + edge.down};
    }
    for (int y = area.top; y <= area.bottom; y++, sum.value += sum.down) {
        int skips[2] = {0, 0};
        for (int i = 0; i < 3; i++) {
            edge_walker *walker = &walkers[i];
            find_boundary(walker, width);
            skips[walker->from_left] = RC_MAX(skips[walker->from_left], walker->skipped);
            walker->value += edges[i].down;
        }
        rc_int128 edge_sum = sum.value + sum.across * skips[true];
        for (int x = area.left + skips[true]; x <= area.right - skips[false]; x++, edge_sum += sum.across) {
            const int i = rc_visibility_index(x, y);
            const uint32_t depth = rc_triangle_depth(setup, edge_sum);
            if (!is_nearer(camera, triangle, depth, visibility->inverse_depth[i], visibility->triangles[i]) ||
                rc_pixel_is_hole(cutout, x, y))
                continue;
            visibility->inverse_depth[i] = -(int32_t)depth;
            visibility->triangles[i] = triangle;
            visibility->labels[i] = label;
        }
    }
}

void rc_trace_nearest(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, int tile,
                      rc_visibility_buffer *visibility)
{
    const rc_bin bin = rc_tile_bin(&frame->tiles, tile);
    const rc_rect rect = rc_tile_rect(&frame->camera, tile);
    rc_visibility_clear(visibility, INT32_MIN);
    for (const uint32_t *index = bin.items; index < bin.items + bin.count; index++) {
        const rc_primitive *primitive = &prepared->geometry.primitives[*index];
        rc_triangle_setup setup;
        rc_seen_cutout cutout;
        if (can_be_hit(prepared, frame, primitive, &setup))
            scan_triangle(&frame->camera, primitive->triangle, (uint32_t)(index - bin.items), &setup,
                          rc_cutout_seen(prepared, frame, primitive, &cutout),
                          rc_rect_overlap(frame->tiles.footprints[*index].bounds, rect), visibility);
    }
}

uint32_t rc_trace_pixel(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, int tile, int x,
                        int y)
{
    const rc_bin bin = rc_tile_bin(&frame->tiles, tile);
    int32_t inverse_depth = INT32_MIN;
    uint32_t triangle = RC_NO_INDEX, visible = RC_NO_INDEX;
    for (const uint32_t *index = bin.items; index < bin.items + bin.count; index++) {
        const rc_rect bounds = frame->tiles.footprints[*index].bounds;
        const rc_primitive *primitive = &prepared->geometry.primitives[*index];
        rc_triangle_setup setup;
        if (((x - bounds.left) | (bounds.right - x) | (y - bounds.top) | (bounds.bottom - y)) < 0 ||
            !can_be_hit(prepared, frame, primitive, &setup))
            continue;
        const uint32_t depth = rc_triangle_intersect(&setup, rc_primary_ray(&frame->camera, x, y));
        rc_seen_cutout cutout;
        if (!is_nearer(&frame->camera, primitive->triangle, depth, inverse_depth, triangle) ||
            rc_pixel_is_hole(rc_cutout_seen(prepared, frame, primitive, &cutout), x, y))
            continue;
        inverse_depth = -(int32_t)depth;
        triangle = primitive->triangle;
        visible = (uint32_t)(index - bin.items);
    }
    return visible;
}
