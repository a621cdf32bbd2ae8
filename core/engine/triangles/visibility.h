/* The visibility buffer of one tile: for each pixel, the nearest triangle and its depth. */
#ifndef RC_ENGINE_TRIANGLES_VISIBILITY_H
#define RC_ENGINE_TRIANGLES_VISIBILITY_H

#include "core/engine/triangles/tiles.h"

/* Pixels are stored in columns of this width, so that a SIMD vector of any length holds a stamp: a small
 * rectangle of pixels. */
enum { RC_STAMP_WIDTH = 4, RC_STAMP_COLUMN_PIXELS = RC_STAMP_WIDTH * RC_TILE_HEIGHT };

enum { RC_HIERARCHICAL_Z_CELLS = RC_TILE_PIXELS / 8 };

/* A triangle's label is its place in the tile's bin. */
typedef struct rc_visibility_buffer {
    /* Or, in the scalar tracer, the negated depth. hierarchical_z_simd.h has the elements after the pixels.
     */
    int32_t inverse_depth[RC_TILE_PIXELS + RC_HIERARCHICAL_Z_CELLS];
    uint32_t triangles[RC_TILE_PIXELS]; /* RC_NO_INDEX for none */
    uint32_t labels[RC_TILE_PIXELS];    /* of those that there are; set by the tracer only */
    /* The labels of the triangles that may be visible, in order. Only SIMD code lists them. */
    rc_bin bin;
    size_t visible_count;
    uint32_t visible[];
} rc_visibility_buffer;

static inline size_t rc_visibility_size(const rc_mesh *mesh)
{
    return sizeof(rc_visibility_buffer) + (mesh->triangles.count + RC_SPARE_PRIMITIVES) * sizeof(uint32_t);
}

static inline uint32_t rc_visible_primitive(const rc_visibility_buffer *visibility, size_t index)
{
    return visibility->bin.items[visibility->visible[index]];
}

/* The index of pixel (x, y) of the picture. Takes numbers or vectors of them. */
#define RC_VISIBILITY_INDEX(x, y)                                \
    (((x) & (RC_TILE_WIDTH - RC_STAMP_WIDTH)) * RC_TILE_HEIGHT + \
     ((y) & (RC_TILE_HEIGHT - 1)) * RC_STAMP_WIDTH + ((x) & (RC_STAMP_WIDTH - 1)))

static inline int rc_visibility_index(int x, int y)
{
    return RC_VISIBILITY_INDEX(x, y);
}

/* The position of an index within the tile. These take a number or a vector of them. */
#define RC_VISIBILITY_X(index) \
    (((index) >> RC_TILE_HEIGHT_BITS & (RC_TILE_WIDTH - RC_STAMP_WIDTH)) | ((index) & (RC_STAMP_WIDTH - 1)))
#define RC_VISIBILITY_Y(index) ((index) >> 2 & (RC_TILE_HEIGHT - 1))

static inline void rc_visibility_clear(rc_visibility_buffer *visibility, int32_t inverse_depth)
{
    for (int i = 0; i < RC_TILE_PIXELS; i++) {
        visibility->inverse_depth[i] = inverse_depth;
        visibility->triangles[i] = RC_NO_INDEX;
    }
    visibility->visible_count = 0;
}

#endif
