/* A frame's triangles, sorted into the tiles that they may touch. */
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

/* Pixels, the last ones included. Empty if left > right or top > bottom. */
typedef struct rc_rect {
    int16_t left, top, right, bottom;
} rc_rect;

typedef struct rc_footprint {
    rc_rect bounds; /* no pixel's middle outside can be inside the triangle */
    int32_t least_z;
    bool back; /* a guess, which only orders the work */
} rc_footprint;

/* A tile's triangles, as indices of the geometry's entries: those that seem to face the eye, then the others.
 */
typedef struct rc_members {
    const uint32_t *items;
    size_t fronts, count;
} rc_members;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_tiles {
    rc_seen_vertex *vertices;
    rc_footprint *footprints; /* one an entry */
    size_t *starts;           /* in `members`, of each tile's fronts and of its backs */
    uint32_t *members;
    size_t capacity;
    /* While sorting: the list of each triangle's first tile, and the triangles that touch more tiles. */
    uint32_t *first_lists, *spanning;
} rc_tiles;

int rc_tile_count(int width, int height);
rc_rect rc_tile_rect(const rc_lens *lens, int tile);
rc_status rc_tiles_sort(rc_arena *arena, rc_cpu cpu, const rc_geometry *geometry, const rc_lens *lens,
                        rc_tiles *tiles, rc_error *err);

static inline bool rc_rect_is_empty(rc_rect rect)
{
    return ((rect.right - rect.left) | (rect.bottom - rect.top)) < 0;
}

static inline rc_rect rc_rect_overlap(rc_rect a, rc_rect b)
{
    return (rc_rect){(int16_t)RC_MAX(a.left, b.left), (int16_t)RC_MAX(a.top, b.top),
                     (int16_t)RC_MIN(a.right, b.right), (int16_t)RC_MIN(a.bottom, b.bottom)};
}

static inline rc_members rc_tiles_members(const rc_tiles *tiles, int tile)
{
    const size_t *starts = &tiles->starts[2 * tile];
    return (rc_members){tiles->members + starts[0], starts[1] - starts[0], starts[2] - starts[0]};
}

static inline void rc_tiles_corners_at(const rc_tiles *tiles, const uint32_t positions[3], rc_ivec corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_load(tiles->vertices[positions[i]].at);
}

static inline void rc_tiles_corners(const rc_tiles *tiles, const rc_triangle *triangle, rc_ivec corners[3])
{
    rc_tiles_corners_at(tiles, triangle->positions, corners);
}

/* A triangle's corners lie scattered in memory, so ask for them early. */
RC_INLINE void rc_tiles_fetch(const rc_tiles *tiles, const rc_entry *entry)
{
    for (int corner = 0; corner < 3; corner++)
        __builtin_prefetch(&tiles->vertices[entry->positions[corner]]);
}

#endif
