#include "core/engine/raster/fill.h"

#include "core/fixed/fixed.h"

#include <stdlib.h>

static uint64_t polygon_offset(int64_t inverse_depth, int64_t across, int64_t down, int fraction_bits,
                               int pixels)
{
    const int64_t most = (int64_t)RC_Q30_ONE << fraction_bits;
    const int64_t slope = llabs(RC_CLAMP(across, -most, most)) + llabs(RC_CLAMP(down, -most, most));
    return (uint64_t)(RC_MIN(slope * pixels, most) + ((inverse_depth / 4096 + 64) << fraction_bits));
}

bool rc_fill_orient(rc_fill_corner a, rc_fill_corner b, rc_fill_corner c, rc_fill *out)
{
    const int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
    const int32_t width = RC_MAX(a.x, RC_MAX(b.x, c.x)) - RC_MIN(a.x, RC_MIN(b.x, c.x));
    const int32_t height = RC_MAX(a.y, RC_MAX(b.y, c.y)) - RC_MIN(a.y, RC_MIN(b.y, c.y));
    out->front = area < 0;
    out->small = RC_MAX(width, height) <= RC_SMALL_TRIANGLE * RC_SUBPIXELS;
    out->area = out->front ? -area : area;
    out->corners[0] = a;
    out->corners[1] = out->front ? c : b;
    out->corners[2] = out->front ? b : c;
    return area != 0;
}

void rc_fill_find_plane(rc_fill *fill, int depth_bias)
{
    const rc_fill_corner a = fill->corners[0], b = fill->corners[1], c = fill->corners[2];
    const int64_t to_b = b.inverse_depth - a.inverse_depth, to_c = c.inverse_depth - a.inverse_depth;
    const int64_t across = to_b * (c.y - a.y) - to_c * (b.y - a.y),
                  down = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    fill->fraction_bits = fill->small ? 0 : 16;
    fill->across = (uint64_t)(fill->small ? across * RC_SUBPIXELS / fill->area
                                          : (int64_t)((rc_int128)across * (RC_SUBPIXELS << 16) / fill->area));
    fill->down = (uint64_t)(fill->small ? down * RC_SUBPIXELS / fill->area
                                        : (int64_t)((rc_int128)down * (RC_SUBPIXELS << 16) / fill->area));
    fill->base = ((uint64_t)a.inverse_depth << fill->fraction_bits) -
                 ((fill->across * (uint64_t)a.x + fill->down * (uint64_t)a.y) >> RC_SUBPIXEL_BITS);
    if (depth_bias)
        fill->base -= polygon_offset(a.inverse_depth, (int64_t)fill->across, (int64_t)fill->down,
                                     fill->fraction_bits, depth_bias);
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

static void order_downward(rc_fill_corner *a, rc_fill_corner *b)
{
    const rc_fill_corner first = *a;
    if (first.y > b->y) {
        *a = *b;
        *b = first;
    }
}

/* The middle corner splits the triangle into a flat-bottomed and a flat-topped half. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, const rc_seen_cutout *cutout, rc_rect area,
                          rc_visibility_buffer *visibility)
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
            for (int x = left; x < right; x++, plane += fill->across) {
                const int i = rc_visibility_index(x, y);
                const int32_t inverse_depth = (int32_t)(plane >> fill->fraction_bits);
                if ((inverse_depth > visibility->inverse_depth[i] ||
                     (inverse_depth == visibility->inverse_depth[i] &&
                      (int32_t)triangle < (int32_t)visibility->triangles[i])) &&
                    !rc_pixel_is_hole(cutout, x, y)) {
                    visibility->inverse_depth[i] = inverse_depth;
                    visibility->triangles[i] = triangle;
                }
            }
        }
    }
}
