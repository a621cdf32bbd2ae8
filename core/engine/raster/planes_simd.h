/* A group of triangles as planes over their blocks. Over one tile, all fit 32 bits exactly. */
#ifndef RC_ENGINE_RASTER_PLANES_SIMD_H
#define RC_ENGINE_RASTER_PLANES_SIMD_H

#include "core/engine/raster/fill.h"
#include "core/engine/triangles/cover_simd.h"

/* The three edges, which are not negative inside; then the nearness, and its fraction. The sums may wrap. */
enum { RC_NEARNESS = 3, RC_FRACTION, RC_PLANES };

typedef struct rc_fills {
    /* Given: x, y and nearness of each corner, and the first pixel of the blocks. */
    _Alignas(64) int32_t corners[3][3][RC_COVER_GROUP];
    int32_t left[RC_COVER_GROUP], top[RC_COVER_GROUP];
    /* Found. A step is a pixel. */
    uint32_t value[RC_PLANES][RC_COVER_GROUP], across[RC_PLANES][RC_COVER_GROUP],
        down[RC_PLANES][RC_COVER_GROUP];
    int32_t area[RC_COVER_GROUP]; /* of a small one; below 0 for a front */
} rc_fills;

/* For the vector of slots from `first` on. Returns a bit for each that it could do: small triangles that were
 * not clipped and are not too steep. They have no fraction. */
uint32_t RC_AT_LEVEL(rc_find_small_fills)(rc_fills *fills, int first);
/* For any triangle, after rc_fill_orient(). False if the blocks are all outside it. */
bool RC_AT_LEVEL(rc_find_fill)(rc_fill *fill, rc_blocks blocks, int pushed_back, rc_fills *fills, int slot);

#endif
