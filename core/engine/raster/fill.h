/* Fills a triangle into a tile's depth buffer. A pixel belongs to it if its middle is inside, or on a top or
 * left edge, so a mesh covers each pixel once. The first triangle wins among equally near ones. */
#ifndef RC_ENGINE_RASTER_FILL_H
#define RC_ENGINE_RASTER_FILL_H

#include "core/engine/raster/screen.h"
#include "core/engine/solid/canvas.h"

/* Over a triangle of up to this many pixels each way, a nearness in whole numbers loses too little to matter.
 */
enum { RC_SMALL_TRIANGLE = 48 };

typedef struct rc_fill_corner {
    int32_t x, y, nearness;
} rc_fill_corner;

typedef struct rc_fill {
    rc_fill_corner corners[3]; /* clockwise on the screen */
    bool front, small;
    int64_t area;
    /* Pixel (x, y) has the nearness (base + x * across + y * down) >> fraction_bits. The sums may wrap. */
    uint64_t base, across, down;
    int fraction_bits;
} rc_fill;

/* What to take from a nearness so that lines lying on it show: as much as it changes over that many pixels.
 */
uint64_t rc_fill_push_back(int64_t nearness, int64_t across, int64_t down, int fraction_bits, int pixels);
/* Draws the part within `area`, which is within one tile. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_canvas *canvas);

/* The first step. False if the triangle has no area. */
RC_INLINE bool rc_fill_orient(rc_fill_corner a, rc_fill_corner b, rc_fill_corner c, rc_fill *out)
{
    const int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
    const int32_t width = RC_MAX(a.x, RC_MAX(b.x, c.x)) - RC_MIN(a.x, RC_MIN(b.x, c.x));
    const int32_t height = RC_MAX(a.y, RC_MAX(b.y, c.y)) - RC_MIN(a.y, RC_MIN(b.y, c.y));
    out->front = area < 0;
    out->small = RC_MAX(width, height) <= RC_SMALL_TRIANGLE * RC_SUBPIXELS;
    out->area = out->front ? -area : area;
    /* Without a branch, as backs and fronts come mixed. */
    const int32_t swap = -(int32_t)out->front;
    const rc_fill_corner change = {(b.x ^ c.x) & swap, (b.y ^ c.y) & swap, (b.nearness ^ c.nearness) & swap};
    out->corners[0] = a;
    out->corners[1] = (rc_fill_corner){b.x ^ change.x, b.y ^ change.y, b.nearness ^ change.nearness};
    out->corners[2] = (rc_fill_corner){c.x ^ change.x, c.y ^ change.y, c.nearness ^ change.nearness};
    return area != 0;
}

/* The second step. */
RC_INLINE void rc_fill_find_plane(rc_fill *fill, int pushed_back)
{
    const rc_fill_corner a = fill->corners[0], b = fill->corners[1], c = fill->corners[2];
    const int64_t to_b = b.nearness - a.nearness, to_c = c.nearness - a.nearness;
    const int64_t across = to_b * (c.y - a.y) - to_c * (b.y - a.y),
                  down = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    fill->fraction_bits = fill->small ? 0 : 16;
    fill->across = (uint64_t)(fill->small ? across * RC_SUBPIXELS / fill->area
                                          : (int64_t)((rc_wide)across * (RC_SUBPIXELS << 16) / fill->area));
    fill->down = (uint64_t)(fill->small ? down * RC_SUBPIXELS / fill->area
                                        : (int64_t)((rc_wide)down * (RC_SUBPIXELS << 16) / fill->area));
    fill->base = ((uint64_t)a.nearness << fill->fraction_bits) -
                 ((fill->across * (uint64_t)a.x + fill->down * (uint64_t)a.y) >> RC_SUBPIXEL_BITS);
    if (pushed_back)
        fill->base -= rc_fill_push_back(a.nearness, (int64_t)fill->across, (int64_t)fill->down,
                                        fill->fraction_bits, pushed_back);
}

#endif
