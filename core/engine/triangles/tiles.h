/* Binning: sorts a frame's triangles into the screen tiles that their bounding boxes touch. */
#ifndef RC_ENGINE_TRIANGLES_TILES_H
#define RC_ENGINE_TRIANGLES_TILES_H

#include "core/engine/triangles/footprints.h"

enum {
    RC_TILE_WIDTH_BITS = 7,
    RC_TILE_HEIGHT_BITS = 6,
    RC_TILE_WIDTH = 1 << RC_TILE_WIDTH_BITS,
    RC_TILE_HEIGHT = 1 << RC_TILE_HEIGHT_BITS,
    RC_TILE_PIXELS = RC_TILE_WIDTH * RC_TILE_HEIGHT
};

/* A tile's triangles, as indices of the geometry's primitives: the front faces, then the back faces, each in
 * order. */
typedef struct rc_bin {
    const uint32_t *items;
    size_t fronts, count;
} rc_bin;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_tiles {
    rc_projected_vertex *vertices;
    bool warped;              /* by a parallel view */
    rc_footprint *footprints; /* one for each primitive */
    rc_cluster *clusters;
    size_t *starts; /* where each tile's front faces and its back faces start in `binned` */
    uint32_t *binned;
    size_t capacity;
} rc_tiles;

int rc_tile_count(int width, int height);
rc_rect rc_tile_rect(const rc_pinhole_camera *camera, int tile);
rc_status rc_bin_triangles(rc_arena *arena, rc_cpu cpu, const rc_geometry *geometry,
                           const rc_pinhole_camera *camera, rc_tiles *tiles, rc_error *err);
/* For the clusters from `first` to before `end`: moves on the end of each list that one of their triangles
 * belongs in, and with `enter` stores it there. */
void rc_bin_clusters(const rc_tiles *tiles, size_t first, size_t end, int across, bool enter);
RC_HAS_VARIANTS(rc_bin_clusters);

static inline int rc_tiles_across(int width)
{
    return (width + RC_TILE_WIDTH - 1) / RC_TILE_WIDTH;
}

/* The columns and rows of the tiles that the pixels are in. */
static inline rc_rect rc_tiles_under(rc_rect pixels)
{
    return (rc_rect){
        (int16_t)(pixels.left >> RC_TILE_WIDTH_BITS), (int16_t)(pixels.top >> RC_TILE_HEIGHT_BITS),
        (int16_t)(pixels.right >> RC_TILE_WIDTH_BITS), (int16_t)(pixels.bottom >> RC_TILE_HEIGHT_BITS)};
}

static inline size_t *rc_list_end(const rc_tiles *tiles, int tile, int side)
{
    return &tiles->starts[2 * tile + side + 1];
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

#endif
