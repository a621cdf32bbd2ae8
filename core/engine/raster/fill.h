/* Fills a triangle into a tile's depth buffer. A pixel belongs to it if its middle is inside, or on a top or
 * left edge, so a mesh covers each pixel once. */
#ifndef RC_ENGINE_RASTER_FILL_H
#define RC_ENGINE_RASTER_FILL_H

#include "core/engine/raster/screen.h"

/* Triangles up to this many pixels each way have edge functions that fit 32-bit lanes. */
enum { RC_SMALL_TRIANGLE = 48, RC_CANVAS_PITCH = RC_TILE_WIDTH + RC_LANES };

typedef struct rc_canvas {
    int32_t nearness[RC_TILE_HEIGHT * RC_CANVAS_PITCH]; /* the largest wins, and the first among equals */
    uint32_t triangles[RC_TILE_HEIGHT * RC_CANVAS_PITCH];
} rc_canvas;

typedef struct rc_fill_corner {
    int32_t x, y, nearness;
} rc_fill_corner;

typedef struct rc_fill {
    rc_fill_corner corners[3]; /* clockwise on the screen */
    bool front, small;
    /* Pixel (x, y) has the nearness (base + x * across + y * down) >> fraction_bits. The sums may wrap. */
    uint64_t base, across, down;
    int fraction_bits;
} rc_fill;

/* False if the triangle has no area. */
bool rc_fill_setup(const rc_fill_corner corners[3], rc_fill *out);
/* Moves it back by as much as its depth changes over that many pixels, so that lines lying on it show. */
void rc_fill_push_back(rc_fill *fill, int pixels);

/* These two draw the part within `area`, which is within `tile`, and give the same pixels. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_rect tile,
                          rc_canvas *canvas);
/* Only for a small triangle, with an `area` no larger than its bounds. */
void rc_fill_by_lanes(const rc_fill *fill, uint32_t triangle, rc_rect area, rc_rect tile, rc_canvas *canvas);

#endif
