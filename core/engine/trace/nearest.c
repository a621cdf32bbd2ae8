/* For rays from one eye a weight is linear in the pixel's x and y, so it is stepped by addition. */
#include "core/engine/trace/nearest.h"

#include "core/engine/triangles/facet.h"

static bool can_be_hit(const rc_stage *stage, const rc_stage_frame *frame, const rc_entry *entry,
                       rc_facet *facet)
{
    rc_ivec corners[3];
    rc_tiles_corners_at(&frame->tiles, entry->positions, corners);
    return rc_facet_from(&frame->lens, corners, facet) &&
           (facet->front || !rc_geometry_culls(&stage->geometry, entry->triangle));
}

/* A nearness is minus a depth here. */
static inline void offer(const rc_lens *lens, uint32_t triangle, uint32_t depth, int32_t *nearness,
                         uint32_t *shown)
{
    const int32_t offered = -(int32_t)depth;
    if (depth > lens->near && depth < lens->far &&
        (offered > *nearness || (offered == *nearness && triangle < *shown))) {
        *nearness = offered;
        *shown = triangle;
    }
}

/* Counts the pixels of a row that an edge cuts off, from the side where its weight is least. */
typedef struct follower {
    rc_wide value, inward; /* at pixel `cut`, and the change a pixel away from that side */
    int cut;
    bool from_left;
} follower;

static follower follower_from(const rc_slope *edge, int width)
{
    if (edge->across >= 0)
        return (follower){edge->value, edge->across, 0, true};
    return (follower){edge->value + edge->across * (width - 1), -edge->across, 0, false};
}

static void follow(follower *f, int width)
{
    for (; f->cut < width && f->value < 0; f->cut++)
        f->value += f->inward;
    for (; f->cut > 0 && f->value >= f->inward; f->cut--)
        f->value -= f->inward;
}

static void cover(const rc_lens *lens, uint32_t triangle, const rc_facet *facet, rc_rect area,
                  rc_canvas *canvas)
{
    const int width = area.right - area.left + 1;
    rc_slope edges[3], sum = {0};
    follower followers[3];
    for (int i = 0; i < 3; i++) {
        const rc_slope edge = edges[i] = rc_slope_of(lens, facet->edges[i], area.left, area.top);
        if (edge.value + RC_MAX(edge.across, 0) * (width - 1) +
                RC_MAX(edge.down, 0) * (area.bottom - area.top) <
            0)
            return;
        followers[i] = follower_from(&edge, width);
        sum = (rc_slope){sum.value + edge.value, sum.across + edge.across, sum.down + edge.down};
    }
    for (int y = area.top; y <= area.bottom; y++, sum.value += sum.down) {
        int cuts[2] = {0, 0};
        for (int i = 0; i < 3; i++) {
            follower *f = &followers[i];
            follow(f, width);
            cuts[f->from_left] = RC_MAX(cuts[f->from_left], f->cut);
            f->value += edges[i].down;
        }
        rc_wide weight = sum.value + sum.across * cuts[true];
        for (int x = area.left + cuts[true]; x <= area.right - cuts[false]; x++, weight += sum.across) {
            const int i = rc_canvas_index(x, y);
            offer(lens, triangle, rc_facet_depth(facet, weight), &canvas->nearness[i], &canvas->triangles[i]);
        }
    }
}

void rc_trace_nearest(const rc_stage *stage, const rc_stage_frame *frame, int tile, rc_canvas *canvas)
{
    const rc_members members = rc_tiles_members(&frame->tiles, tile);
    const rc_rect rect = rc_tile_rect(&frame->lens, tile);
    rc_canvas_clear(canvas, INT32_MIN);
    for (const uint32_t *member = members.items; member < members.items + members.count; member++) {
        const rc_entry *entry = &stage->geometry.entries[*member];
        rc_facet facet;
        if (can_be_hit(stage, frame, entry, &facet))
            cover(&frame->lens, entry->triangle, &facet,
                  rc_rect_overlap(frame->tiles.footprints[*member].bounds, rect), canvas);
    }
}

uint32_t rc_trace_pixel(const rc_stage *stage, const rc_stage_frame *frame, int tile, int x, int y)
{
    const rc_members members = rc_tiles_members(&frame->tiles, tile);
    int32_t nearness = INT32_MIN;
    uint32_t triangle = RC_NO_INDEX, shown = RC_NO_INDEX;
    for (const uint32_t *member = members.items; member < members.items + members.count; member++) {
        const rc_rect bounds = frame->tiles.footprints[*member].bounds;
        const rc_entry *entry = &stage->geometry.entries[*member];
        rc_facet facet;
        if (((x - bounds.left) | (bounds.right - x) | (y - bounds.top) | (bounds.bottom - y)) < 0 ||
            !can_be_hit(stage, frame, entry, &facet))
            continue;
        offer(&frame->lens, entry->triangle, rc_facet_hit(&facet, rc_lens_ray(&frame->lens, x, y)), &nearness,
              &triangle);
        shown = triangle == entry->triangle ? *member : shown;
    }
    return shown;
}
