/* The SIMD visibility pass over a tile's triangles, shared by the tracer and the rasterizer: triangle setup
 * in groups, front faces first, then back faces culled by hierarchical Z. */
#ifndef RC_ENGINE_TRIANGLES_VISIBILITY_SIMD_H
#define RC_ENGINE_TRIANGLES_VISIBILITY_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/visibility.h"

enum { RC_STAMP_HEIGHT = RC_LANES / RC_STAMP_WIDTH, RC_HI_Z_CELL_SIDE = 16 };

/* The stamps (one SIMD vector of pixels each) that cover a rectangle of a tile. `first` is the index of the
 * top left pixel in the visibility buffer. */
typedef struct rc_stamps {
    int left, top, columns, rows, first;
} rc_stamps;

RC_INLINE rc_stamps rc_stamps_over(rc_rect area)
{
    const int left = area.left & -RC_STAMP_WIDTH, top = area.top & -RC_STAMP_HEIGHT;
    return (rc_stamps){left, top, (int)((unsigned)(area.right - left) / RC_STAMP_WIDTH) + 1,
                       (int)((unsigned)(area.bottom - top) / RC_STAMP_HEIGHT) + 1,
                       rc_visibility_index(left, top)};
}

/* Lists the pixels of `area` that show the triangle, and returns how many. May write a vector past them. */
RC_INLINE int rc_find_pixels(const rc_visibility_buffer *visibility, uint32_t triangle, rc_rect area,
                             int32_t *pixels)
{
    const rc_stamps stamps = rc_stamps_over(area);
    int count = 0;
    /* One loop in place of two nested ones, because each loop's end is a mispredicted branch. */
    const int height = stamps.rows * RC_LANES, end = stamps.first + stamps.columns * RC_STAMP_COLUMN_PIXELS;
    for (int i = stamps.first, bottom = i + height; i < end;) {
        const rc_mask shows =
            rc_equal(*(const rc_ints *)&visibility->triangles[i], rc_broadcast((int32_t)triangle));
        count += rc_compress_store(pixels + count, shows, rc_lane_numbers() + i);
        i += RC_LANES;
        const int turn = -(i == bottom);
        i += turn & (RC_STAMP_COLUMN_PIXELS - height);
        bottom += turn & RC_STAMP_COLUMN_PIXELS;
    }
    return count;
}

/* Hierarchical Z, of one level: the smallest inverse depth in each cell of a tile. */
typedef struct rc_hierarchical_z {
    int32_t cells[RC_TILE_HEIGHT / RC_HI_Z_CELL_SIDE][RC_TILE_WIDTH / RC_HI_Z_CELL_SIDE];
} rc_hierarchical_z;

RC_INLINE int32_t rc_hi_z_cell(const rc_visibility_buffer *visibility, int left, int top)
{
    rc_ints least = rc_broadcast(INT32_MAX);
    for (int x = left; x < left + RC_HI_Z_CELL_SIDE; x += RC_STAMP_WIDTH)
        for (int y = top; y < top + RC_HI_Z_CELL_SIDE; y += RC_STAMP_HEIGHT)
            least = rc_min(least, *(const rc_ints *)&visibility->inverse_depth[rc_visibility_index(x, y)]);
    int32_t result = INT32_MAX;
    for (int i = 0; i < RC_LANES; i++)
        result = RC_MIN(result, least[i]);
    return result;
}

RC_INLINE int32_t rc_min_of_four(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return RC_MIN(RC_MIN(a, b), RC_MIN(c, d));
}

/* A lower bound on the inverse depth of every pixel in the area. */
RC_INLINE int32_t rc_hi_z_farthest(const rc_hierarchical_z *hi_z, const rc_visibility_buffer *visibility,
                                   rc_rect area)
{
    if (((area.right - area.left) | (area.bottom - area.top)) < 2)
        return rc_min_of_four(visibility->inverse_depth[rc_visibility_index(area.left, area.top)],
                              visibility->inverse_depth[rc_visibility_index(area.right, area.top)],
                              visibility->inverse_depth[rc_visibility_index(area.left, area.bottom)],
                              visibility->inverse_depth[rc_visibility_index(area.right, area.bottom)]);
    const int left = (area.left & (RC_TILE_WIDTH - 1)) / RC_HI_Z_CELL_SIDE,
              right = (area.right & (RC_TILE_WIDTH - 1)) / RC_HI_Z_CELL_SIDE;
    const int top = (area.top & (RC_TILE_HEIGHT - 1)) / RC_HI_Z_CELL_SIDE,
              bottom = (area.bottom & (RC_TILE_HEIGHT - 1)) / RC_HI_Z_CELL_SIDE;
    /* Most triangles touch no more than these four. */
    int32_t least = rc_min_of_four(hi_z->cells[top][left], hi_z->cells[top][right], hi_z->cells[bottom][left],
                                   hi_z->cells[bottom][right]);
    if ((right - left) >> 1 | (bottom - top) >> 1)
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++)
                least = RC_MIN(least, hi_z->cells[row][column]);
    return least;
}

typedef struct rc_visibility_pass {
    const rc_prepared_scene *prepared;
    const rc_prepared_frame *frame;
    rc_visibility_buffer *visibility;
    void *engine;
} rc_visibility_pass;

/* Triangles are set up a group at a time and then drawn, so that triangle setup is vectorized too. */
enum { RC_SETUP_GROUP = 32 };

/* What an engine supplies to the pass. */
typedef struct rc_visibility_steps {
    /* Gathers what the triangle needs into that slot of the group. */
    void (*set_up)(const rc_visibility_pass *pass, uint32_t primitive, rc_rect area, int slot);
    /* Sets up the first `count` slots at once. Returns a bit for each that is still to be drawn. */
    uint32_t (*set_up_group)(const rc_visibility_pass *pass, int count);
    /* Draws it into the visibility buffer. True if it may now be visible. */
    bool (*draw)(const rc_visibility_pass *pass, uint32_t primitive, int slot);
    /* Whether every point at that z or deeper is surely behind that inverse depth. */
    bool (*is_behind)(const rc_visibility_pass *pass, int32_t z, int32_t inverse_depth);
} rc_visibility_steps;

RC_INLINE void rc_visibility_draw_list(const rc_visibility_pass *pass, const uint32_t *indices, size_t count,
                                       rc_rect tile, const rc_visibility_steps steps)
{
    const rc_tiles *tiles = &pass->frame->tiles;
    rc_visibility_buffer *visibility = pass->visibility;
    const rc_primitive *primitives = pass->prepared->geometry.primitives;
    size_t visible = visibility->visible_count;
    for (size_t first = 0; first < count; first += RC_SETUP_GROUP) {
        const uint32_t *group = indices + first;
        const int size = (int)RC_MIN(count - first, RC_SETUP_GROUP);
        for (int slot = 0; slot < size; slot++)
            steps.set_up(pass, group[slot], rc_rect_overlap(tiles->footprints[group[slot]].bounds, tile),
                         slot);
        for (size_t next = RC_SETUP_GROUP; next < RC_MIN(count - first, (size_t)2 * RC_SETUP_GROUP); next++)
            rc_tiles_prefetch(tiles, &primitives[group[next]]);
        for (uint32_t left = steps.set_up_group(pass, size); left; left &= left - 1) {
            const int slot = __builtin_ctz(left);
            const uint32_t primitive = visibility->visible[visible] = group[slot];
            visible += steps.draw(pass, primitive, slot);
        }
    }
    visibility->visible_count = visible;
}

/* Front faces go first. They usually hide the back faces, which then cost one comparison each. */
RC_INLINE void rc_visibility_draw_tile(const rc_visibility_pass *pass, int tile,
                                       const rc_visibility_steps steps)
{
    const rc_tiles *tiles = &pass->frame->tiles;
    const rc_bin bin = rc_tile_bin(tiles, tile);
    const rc_rect rect = rc_tile_rect(&pass->frame->camera, tile);
    /* Prefetching them all at once overlaps the cache misses. */
    for (size_t i = 0; i < bin.count; i++)
        __builtin_prefetch(&tiles->footprints[bin.items[i]], 0, 2);
    for (size_t i = 0; i < bin.fronts; i++)
        __builtin_prefetch(&pass->prepared->geometry.primitives[bin.items[i]], 0, 2);
    rc_visibility_draw_list(pass, bin.items, bin.fronts, rect, steps);
    if (bin.fronts == bin.count)
        return;

    rc_hierarchical_z hi_z;
    for (int y = 0; y < RC_TILE_HEIGHT; y += RC_HI_Z_CELL_SIDE)
        for (int x = 0; x < RC_TILE_WIDTH; x += RC_HI_Z_CELL_SIDE)
            hi_z.cells[y / RC_HI_Z_CELL_SIDE][x / RC_HI_Z_CELL_SIDE] = rc_hi_z_cell(pass->visibility, x, y);
    /* The surviving back faces are kept at the end of `visible`, which grows no faster than they are read. */
    uint32_t *left = pass->visibility->visible + pass->visibility->visible_count;
    size_t count = 0;
    for (size_t i = bin.fronts; i < bin.count; i++) {
        const rc_footprint *footprint = &tiles->footprints[left[count] = bin.items[i]];
        count += !steps.is_behind(
            pass, footprint->min_z,
            rc_hi_z_farthest(&hi_z, pass->visibility, rc_rect_overlap(footprint->bounds, rect)));
    }
    rc_visibility_draw_list(pass, left, count, rect, steps);
}

#endif
