/* A frame's vertices in camera space, and its triangles sorted into the tiles that they may touch. */
#ifndef RC_ENGINE_SOLID_TILES_H
#define RC_ENGINE_SOLID_TILES_H

#include "core/engine/solid/lens.h"

enum {
    RC_TILE_WIDTH = 128,
    RC_TILE_HEIGHT = 64,
    RC_TILE_PIXELS = RC_TILE_WIDTH * RC_TILE_HEIGHT,
    RC_SUBPIXEL_BITS = 8
};

/* Pixels, the last ones included. Empty if left > right or top > bottom. */
typedef struct rc_rect {
    int16_t left, top, right, bottom;
} rc_rect;

/* The sides of the view that a vertex is beyond. */
enum { RC_PAST_LEFT = 1, RC_PAST_RIGHT = 2, RC_PAST_TOP = 4, RC_PAST_BOTTOM = 8, RC_BEHIND = 16 };

typedef struct rc_seen_vertex {
    rc_ivec32 at;
    int32_t x, y; /* if not RC_BEHIND: floored sub-pixels from the middle of pixel (0, 0), held to +-2^30 */
    uint32_t past;
    int32_t nearness; /* the rasterizer's; here, so that it comes with the rest */
} rc_seen_vertex;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_tiles {
    rc_seen_vertex *vertices;
    rc_rect *bounds; /* of each triangle: no pixel's middle outside can be inside it */
    size_t *starts;  /* tile i has members[starts[i]] up to members[starts[i + 1]], ascending */
    uint32_t *members;
    size_t capacity;
} rc_tiles;

int rc_tile_count(int width, int height);
rc_rect rc_tile_rect(const rc_lens *lens, int tile);
rc_status rc_tiles_sort(rc_arena *arena, const rc_geometry *geometry, const rc_lens *lens, rc_tiles *tiles,
                        rc_error *err);

static inline rc_rect rc_rect_overlap(rc_rect a, rc_rect b)
{
    return (rc_rect){(int16_t)RC_MAX(a.left, b.left), (int16_t)RC_MAX(a.top, b.top),
                     (int16_t)RC_MIN(a.right, b.right), (int16_t)RC_MIN(a.bottom, b.bottom)};
}

/* A tile's triangles lie scattered in memory, so ask early for those after members[i], then for their
 * corners. */
RC_INLINE void rc_tiles_fetch_ahead(const rc_tiles *tiles, const rc_mesh *mesh, size_t i, size_t end)
{
    enum { AHEAD = 6 };
    if (i + 2 * (size_t)AHEAD >= end)
        return;
    const uint32_t later = tiles->members[i + 2 * (size_t)AHEAD];
    __builtin_prefetch(&mesh->triangles.items[later]);
    __builtin_prefetch(&mesh->triangles.items[later].finish);
    __builtin_prefetch(&tiles->bounds[later]);
    for (int corner = 0; corner < 3; corner++)
        __builtin_prefetch(
            &tiles->vertices[mesh->triangles.items[tiles->members[i + AHEAD]].positions[corner]]);
}

static inline void rc_tiles_corners(const rc_tiles *tiles, const rc_triangle *triangle, rc_ivec corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_load(tiles->vertices[triangle->positions[i]].at);
}

#endif
