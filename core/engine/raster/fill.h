/* Scanline rasterization of one triangle into a tile's visibility buffer, with the top-left fill rule: a
 * pixel belongs to the triangle if its centre is inside, or on a top or left edge, so a mesh covers each
 * pixel once. The first triangle wins among equally near ones. */
#ifndef RC_ENGINE_RASTER_FILL_H
#define RC_ENGINE_RASTER_FILL_H

#include "core/engine/raster/clip.h"
#include "core/engine/triangles/texturing/cutout.h"
#include "core/engine/triangles/visibility.h"

/* Over a triangle of up to this many pixels each way, the inverse depth needs no fraction bits. */
enum { RC_SMALL_TRIANGLE = 48 };

typedef struct rc_fill_corner {
    int32_t x, y, inverse_depth;
} rc_fill_corner;

typedef struct rc_fill {
    rc_fill_corner corners[3]; /* clockwise on the screen */
    bool front, small;
    int64_t area;
    /* The inverse depth at (x, y) is (base + x * across + y * down) >> fraction_bits. The sums may wrap. */
    uint64_t base, across, down;
    int fraction_bits;
} rc_fill;

/* The first step of triangle setup. False if the triangle has no area. */
bool rc_fill_orient(rc_fill_corner a, rc_fill_corner b, rc_fill_corner c, rc_fill *out);
/* The second step: the plane of the inverse depth. `depth_bias` is a slope-scaled polygon offset, in pixels:
 * it moves the triangle back so that lines lying on it show. */
void rc_fill_find_plane(rc_fill *fill, int depth_bias);
/* Draws the part within `area`, which is within one tile. `cutout` is NULL if it has no holes. */
void rc_fill_by_scanlines(const rc_fill *fill, uint32_t triangle, const rc_seen_cutout *cutout, rc_rect area,
                          rc_visibility_buffer *visibility);

#endif
