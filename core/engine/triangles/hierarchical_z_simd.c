#include "core/engine/triangles/hierarchical_z_simd.h"

/* A level's cells have 2^level pixels a side, and are stored in columns. */
enum { FINEST = 2, COARSEST = 4 };
/* Each level has a quarter of the cells of the one before. These take a number or a vector. */
#define CELL(level, column, row)                                                      \
    (RC_TILE_PIXELS + RC_HIERARCHICAL_Z_CELLS - 2 * (RC_TILE_PIXELS >> 2 * (level)) + \
     ((column) << (RC_TILE_HEIGHT_BITS - (level))) + (row))

RC_INLINE rc_ints least_of_four(const rc_ints values[4])
{
    return rc_min(rc_min(values[0], values[1]), rc_min(values[2], values[3]));
}

void RC_WITH_ISA(rc_find_hierarchical_z)(rc_visibility_buffer *visibility)
{
    int32_t *all = visibility->inverse_depth;
    /* The 16 pixels of a finest cell lie together. Inverse depths are not negative, so floats of the same
     * bits keep their order. */
    for (int cell = 0; cell < RC_TILE_PIXELS / 16; cell += RC_LANES) {
        rc_floats cells[RC_LANES];
#pragma GCC unroll 16
        for (int i = 0; i < RC_LANES; i++) {
            const int32_t *pixels = all + 16 * (cell + i);
            rc_ints least = *(const rc_ints *)pixels;
            for (int at = RC_LANES; at < 16; at += RC_LANES)
                least = rc_min(least, *(const rc_ints *)(pixels + at));
            cells[i] = (rc_floats)least;
        }
        *(rc_floats *)&all[CELL(FINEST, 0, cell)] = rc_least_of_each(cells);
    }
    for (int level = FINEST + 1; level <= COARSEST; level++)
        for (int column = 0; column < RC_TILE_WIDTH >> level; column++)
            for (int row = 0; row < RC_TILE_HEIGHT >> level; row++) {
                const int32_t *left = &all[CELL(level - 1, 2 * column, 2 * row)],
                              *right = &all[CELL(level - 1, 2 * column + 1, 2 * row)];
                all[CELL(level, column, row)] = RC_MIN(RC_MIN(left[0], left[1]), RC_MIN(right[0], right[1]));
            }
}

/* For an area of more than 2x2 of the coarsest cells. */
static int32_t least_of_many(const int32_t *all, int left, int top, int right, int bottom)
{
    int32_t least = INT32_MAX;
    for (int column = left >> COARSEST; column <= right >> COARSEST; column++)
        for (int row = top >> COARSEST; row <= bottom >> COARSEST; row++)
            least = RC_MIN(least, all[CELL(COARSEST, column, row)]);
    return least;
}

/* Looks up the four corners of each area, in the finest level at which they cover it: if need be, in pixels.
 */
rc_ints RC_WITH_ISA(rc_farthest_within)(const rc_visibility_buffer *visibility, const rc_footprints *areas,
                                        rc_mask wanted)
{
    const rc_ints x[2] = {areas->left & (RC_TILE_WIDTH - 1), areas->right & (RC_TILE_WIDTH - 1)},
                  y[2] = {areas->top & (RC_TILE_HEIGHT - 1), areas->bottom & (RC_TILE_HEIGHT - 1)};
    const rc_ints one = rc_broadcast(1);
    rc_ints level = rc_broadcast(FINEST);
    rc_mask too_large;
#pragma GCC unroll 3
    for (int i = FINEST; i <= COARSEST; i++) {
        too_large = rc_greater(((x[1] >> i) - (x[0] >> i)) | ((y[1] >> i) - (y[0] >> i)), one);
        level = rc_select(too_large, rc_broadcast(RC_MIN(i + 1, COARSEST)), level);
    }
    const rc_mask in_cells = rc_greater((x[1] - x[0]) | (y[1] - y[0]), one);
    rc_ints corners[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const rc_ints at = rc_select(in_cells, CELL(level, x[i % 2] >> level, y[i / 2] >> level),
                                     RC_VISIBILITY_INDEX(x[i % 2], y[i / 2]));
        uint32_t indices[RC_LANES];
        *(rc_ints *)indices = at;
        corners[i] = (rc_ints)rc_look_up((const uint32_t *)visibility->inverse_depth, indices);
    }
    rc_ints least = least_of_four(corners);
    for (uint32_t left = rc_mask_bits(too_large & wanted); left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        least[i] = least_of_many(visibility->inverse_depth, x[0][i], y[0][i], x[1][i], y[1][i]);
    }
    return least;
}
