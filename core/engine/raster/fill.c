#include "core/engine/raster/fill.h"

#include "core/fixed/fixed.h"

#include <stdlib.h>

bool rc_fill_setup(const rc_fill_corner corners[3], rc_fill *out)
{
    const rc_fill_corner a = corners[0];
    const int64_t signed_area = (int64_t)(corners[1].x - a.x) * (corners[2].y - a.y) -
                                (int64_t)(corners[2].x - a.x) * (corners[1].y - a.y);
    if (signed_area == 0)
        return false;
    out->front = signed_area < 0;
    const rc_fill_corner b = corners[1 + out->front], c = corners[2 - out->front];
    out->corners[0] = a;
    out->corners[1] = b;
    out->corners[2] = c;
    const int32_t width = RC_MAX(a.x, RC_MAX(b.x, c.x)) - RC_MIN(a.x, RC_MIN(b.x, c.x));
    const int32_t height = RC_MAX(a.y, RC_MAX(b.y, c.y)) - RC_MIN(a.y, RC_MIN(b.y, c.y));
    out->small = RC_MAX(width, height) <= RC_SMALL_TRIANGLE * RC_SUBPIXELS;

    /* Over a small triangle, whole numbers lose too little to matter. */
    const int64_t area = llabs(signed_area), to_b = b.nearness - a.nearness, to_c = c.nearness - a.nearness;
    const int64_t across = to_b * (c.y - a.y) - to_c * (b.y - a.y),
                  down = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    out->fraction_bits = out->small ? 0 : 16;
    out->across = (uint64_t)(out->small ? across * RC_SUBPIXELS / area
                                        : (int64_t)((rc_wide)across * (RC_SUBPIXELS << 16) / area));
    out->down = (uint64_t)(out->small ? down * RC_SUBPIXELS / area
                                      : (int64_t)((rc_wide)down * (RC_SUBPIXELS << 16) / area));
    out->base = ((uint64_t)a.nearness << out->fraction_bits) -
                ((out->across * (uint64_t)a.x + out->down * (uint64_t)a.y) >> RC_SUBPIXEL_BITS);
    return true;
}

void rc_fill_push_back(rc_fill *fill, int pixels)
{
    const int64_t nearness = fill->corners[0].nearness, most = (int64_t)RC_Q30_ONE << fill->fraction_bits;
    const int64_t across = RC_CLAMP((int64_t)fill->across, -most, most),
                  down = RC_CLAMP((int64_t)fill->down, -most, most);
    fill->base -= (uint64_t)(RC_MIN((llabs(across) + llabs(down)) * pixels, most) +
                             ((nearness / 4096 + 64) << fill->fraction_bits));
}

static int first_pixel_from(int32_t subpixel)
{
    return (subpixel + RC_SUBPIXELS - 1) >> RC_SUBPIXEL_BITS;
}

/* The first pixel of row y at or right of the edge from `upper` down to `lower`. */
static int64_t crossing(rc_fill_corner upper, rc_fill_corner lower, int y)
{
    const int64_t rise = lower.y - upper.y;
    return rc_ceil_div(upper.x * rise + (int64_t)(lower.x - upper.x) * (y * RC_SUBPIXELS - upper.y),
                       rise * RC_SUBPIXELS);
}

static int canvas_index(rc_rect tile, int x, int y)
{
    return (y - tile.top) * RC_CANVAS_PITCH + x - tile.left;
}

static void order_downward(rc_fill_corner *a, rc_fill_corner *b)
{
    const rc_fill_corner first = *a;
    if (first.y > b->y) {
        *a = *b;
        *b = first;
    }
}

/* The middle corner splits the triangle into a flat-bottomed and a flat-topped half. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_rect tile,
                          rc_canvas *canvas)
{
    rc_fill_corner v[3] = {fill->corners[0], fill->corners[1], fill->corners[2]};
    order_downward(&v[0], &v[1]);
    order_downward(&v[1], &v[2]);
    order_downward(&v[0], &v[1]);
    for (int half = 0; half < 2; half++) {
        const int end = RC_MIN(first_pixel_from(v[half + 1].y), area.bottom + 1);
        for (int y = RC_MAX(first_pixel_from(v[half].y), area.top); y < end; y++) {
            const int64_t on_long = crossing(v[0], v[2], y), on_short = crossing(v[half], v[half + 1], y);
            const int left = (int)RC_MAX(RC_MIN(on_long, on_short), area.left);
            const int right = (int)RC_MIN(RC_MAX(on_long, on_short), area.right + 1);
            uint64_t plane = fill->base + (uint64_t)left * fill->across + (uint64_t)y * fill->down;
            for (int i = canvas_index(tile, left, y); i < canvas_index(tile, right, y);
                 i++, plane += fill->across) {
                const int32_t nearness = (int32_t)(plane >> fill->fraction_bits);
                if (nearness > canvas->nearness[i]) {
                    canvas->nearness[i] = nearness;
                    canvas->triangles[i] = triangle;
                }
            }
        }
    }
}

RC_VECTORIZED
void rc_fill_by_lanes(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_rect tile, rc_canvas *canvas)
{
    for (int left = area.left; left <= area.right; left += RC_LANES) {
        const rc_lanes x = RC_LANE_NUMBERS + left;
        rc_lanes edges[3];
        int32_t steps[3];
        for (int i = 0; i < 3; i++) {
            const rc_fill_corner from = fill->corners[i], to = fill->corners[(i + 1) % 3];
            const int32_t run = to.x - from.x, rise = to.y - from.y;
            const bool top_or_left = (rise < 0) | ((rise == 0) & (run > 0));
            edges[i] =
                run * (area.top * RC_SUBPIXELS - from.y) - !top_or_left - rise * (x * RC_SUBPIXELS - from.x);
            steps[i] = run * RC_SUBPIXELS;
        }
        const rc_lanes within = x <= area.right;
        rc_unsigned_lanes plane = (rc_unsigned_lanes)x * (uint32_t)fill->across +
                                  (uint32_t)(fill->base + (uint64_t)area.top * fill->down);
        const uint32_t down = (uint32_t)fill->down;
        for (int i = canvas_index(tile, left, area.top); i <= canvas_index(tile, left, area.bottom);
             i += RC_CANVAS_PITCH) {
            rc_lanes *held = (rc_lanes *)&canvas->nearness[i], *shown = (rc_lanes *)&canvas->triangles[i];
            const rc_lanes wins =
                ((edges[0] | edges[1] | edges[2]) >= 0) & ((rc_lanes)plane > *held) & within;
            *held = (*held & ~wins) | ((rc_lanes)plane & wins);
            *shown = (*shown & ~wins) | ((int32_t)triangle & wins);
            for (int edge = 0; edge < 3; edge++)
                edges[edge] += steps[edge];
            plane += down;
        }
    }
}
