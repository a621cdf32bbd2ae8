/* What each pixel of one tile shows. */
#ifndef RC_ENGINE_TRIANGLES_CANVAS_H
#define RC_ENGINE_TRIANGLES_CANVAS_H

#include "core/engine/triangles/tiles.h"

/* Pixels lie in upright strips, so that a vector holds a compact block of them at every CPU level. */
enum { RC_STRIP_WIDTH = 4, RC_STRIP_PIXELS = RC_STRIP_WIDTH * RC_TILE_HEIGHT };

typedef struct rc_canvas {
    int32_t nearness[RC_TILE_PIXELS];   /* in the engine's own measure; the largest wins */
    uint32_t triangles[RC_TILE_PIXELS]; /* RC_NO_INDEX for none */
    /* Vector code lists the entries that may show, and at most RC_MOST_DOUBTS of them twice. */
    size_t shown_count;
    uint32_t shown[];
} rc_canvas;

enum { RC_MOST_DOUBTS = 48 };

static inline size_t rc_canvas_size(const rc_mesh *mesh)
{
    return sizeof(rc_canvas) + (mesh->triangles.count + RC_MOST_DOUBTS + 1) * sizeof(uint32_t);
}

/* For pixel (x, y) of the picture. */
static inline int rc_canvas_index(int x, int y)
{
    return (x & (RC_TILE_WIDTH - RC_STRIP_WIDTH)) * RC_TILE_HEIGHT +
           (y & (RC_TILE_HEIGHT - 1)) * RC_STRIP_WIDTH + (x & (RC_STRIP_WIDTH - 1));
}

/* From the tile's corner. These take a number or a vector of them. */
#define RC_CANVAS_X(index) \
    (((index) >> RC_TILE_HEIGHT_BITS & (RC_TILE_WIDTH - RC_STRIP_WIDTH)) | ((index) & (RC_STRIP_WIDTH - 1)))
#define RC_CANVAS_Y(index) ((index) >> 2 & (RC_TILE_HEIGHT - 1))

static inline void rc_canvas_clear(rc_canvas *canvas, int32_t nearness)
{
    for (int i = 0; i < RC_TILE_PIXELS; i++) {
        canvas->nearness[i] = nearness;
        canvas->triangles[i] = RC_NO_INDEX;
    }
    canvas->shown_count = 0;
}

#endif
