/* Fills a triangle into a tile's depth buffer. A pixel belongs to it if its middle is inside, or on a top or
 * left edge, so a mesh covers each pixel once. The first triangle wins among equally near ones. */
#ifndef RC_ENGINE_RASTER_FILL_H
#define RC_ENGINE_RASTER_FILL_H

#include "core/engine/raster/screen.h"
#include "core/engine/triangles/canvas.h"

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

/* The first step. False if the triangle has no area. */
bool rc_fill_orient(rc_fill_corner a, rc_fill_corner b, rc_fill_corner c, rc_fill *out);
/* The second. So that lines lying on it show, it is `pushed_back` by as much as its depth changes over so
 * many pixels. */
void rc_fill_find_plane(rc_fill *fill, int pushed_back);
/* Draws the part within `area`, which is within one tile. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_canvas *canvas);

#endif
