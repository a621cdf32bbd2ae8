/* Binning: sorts a frame's triangles into the screen tiles that their bounding boxes touch. */
#ifndef RC_ENGINE_TRIANGLES_TILES_H
#define RC_ENGINE_TRIANGLES_TILES_H

#include "core/engine/triangles/vertices.h"

enum {
    RC_TILE_WIDTH_BITS = 7,
    RC_TILE_HEIGHT_BITS = 6,
    RC_TILE_WIDTH = 1 << RC_TILE_WIDTH_BITS,
    RC_TILE_HEIGHT = 1 << RC_TILE_HEIGHT_BITS,
    RC_TILE_PIXELS = RC_TILE_WIDTH * RC_TILE_HEIGHT
};

/* In pixels, with inclusive bounds. Empty if left > right or top > bottom. */
typedef struct rc_rect {
    int16_t left, top, right, bottom;
} rc_rect;

/* A triangle's bounds on the screen and in depth. */
typedef struct rc_footprint {
    rc_rect bounds; /* the triangle covers no pixel centre outside these */
    int32_t min_z;
    bool back; /* seems to face away; only used to order the work */
} rc_footprint;

/* A tile's triangles, as indices of the geometry's primitives: the front faces, then the back faces. */
typedef struct rc_bin {
    const uint32_t *items;
    size_t fronts, count;
} rc_bin;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_tiles {
    rc_projected_vertex *vertices;
    bool warped;              /* by a parallel view */
    rc_footprint *footprints; /* one for each primitive */
    size_t *starts;           /* where each tile's front faces and its back faces start in `binned` */
    uint32_t *binned;
    size_t capacity;
    /* Used while binning: the list of each triangle's first tile, and the triangles that touch more tiles. */
    uint32_t *first_lists, *spanning;
} rc_tiles;

int rc_tile_count(int width, int height);
rc_rect rc_tile_rect(const rc_pinhole_camera *camera, int tile);
rc_status rc_bin_triangles(rc_arena *arena, rc_cpu cpu, const rc_geometry *geometry,
                           const rc_pinhole_camera *camera, rc_tiles *tiles, rc_error *err);

static inline bool rc_rect_is_empty(rc_rect rect)
{
    return ((rect.right - rect.left) | (rect.bottom - rect.top)) < 0;
}

static inline rc_rect rc_rect_overlap(rc_rect a, rc_rect b)
{
    return (rc_rect){(int16_t)RC_MAX(a.left, b.left), (int16_t)RC_MAX(a.top, b.top),
                     (int16_t)RC_MIN(a.right, b.right), (int16_t)RC_MIN(a.bottom, b.bottom)};
}

static inline rc_bin rc_tile_bin(const rc_tiles *tiles, int tile)
{
    const size_t *starts = &tiles->starts[2 * tile];
    return (rc_bin){tiles->binned + starts[0], starts[1] - starts[0], starts[2] - starts[0]};
}

static inline void rc_tiles_corners_at(const rc_tiles *tiles, const uint32_t positions[3], rc_ivec corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_load(tiles->vertices[positions[i]].at);
}

/* For interpolating over the triangle. In a parallel view these have no true depths. */
static inline void rc_tiles_corners(const rc_tiles *tiles, const rc_triangle *triangle, rc_ivec corners[3])
{
    rc_tiles_corners_at(tiles, triangle->positions, corners);
    if (tiles->warped)
        rc_flatten_corners(corners);
}

/* A triangle's vertices are scattered in memory, so they are prefetched. */
RC_INLINE void rc_tiles_prefetch(const rc_tiles *tiles, const rc_primitive *primitive)
{
    for (int corner = 0; corner < 3; corner++)
        __builtin_prefetch(&tiles->vertices[primitive->positions[corner]]);
}

#endif
