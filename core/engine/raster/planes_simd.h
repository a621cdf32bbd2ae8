/* SIMD triangle setup for the rasterizer: the edge functions and inverse depth of a group of triangles, as
 * plane equations over their stamps. Within one tile, all fit 32 bits exactly. */
#ifndef RC_ENGINE_RASTER_PLANES_SIMD_H
#define RC_ENGINE_RASTER_PLANES_SIMD_H

#include "core/engine/raster/fill.h"
#include "core/engine/triangles/visibility_simd.h"

/* The three edge functions, which are not negative inside; then the inverse depth, and its fraction bits. The
 * sums may wrap. */
enum { RC_INVERSE_DEPTH = 3, RC_FRACTION, RC_PLANES };

typedef struct rc_fills {
    /* Inputs: x, y and inverse depth of each corner, and the first pixel of the stamps. */
    _Alignas(64) int32_t corners[3][3][RC_SETUP_GROUP];
    int32_t left[RC_SETUP_GROUP], top[RC_SETUP_GROUP];
    /* Outputs. A step is one pixel. */
    uint32_t value[RC_PLANES][RC_SETUP_GROUP], across[RC_PLANES][RC_SETUP_GROUP],
        down[RC_PLANES][RC_SETUP_GROUP];
    int32_t area[RC_SETUP_GROUP]; /* of a small triangle; negative for a front face */
} rc_fills;

/* Sets up RC_LANES slots from `first` on. Returns a bit for each that it could do: small triangles that were
 * not clipped and are not too steep. Their inverse depth has no fraction bits. */
uint32_t RC_WITH_ISA(rc_find_small_fills)(rc_fills *fills, int first);
/* Sets up any one triangle, after rc_fill_orient(). False if the stamps are all outside it. */
bool RC_WITH_ISA(rc_find_fill)(rc_fill *fill, rc_stamps stamps, int depth_bias, rc_fills *fills, int slot);

#endif
