/* The walk over a tile's triangles that the tracer's and the rasterizer's vector code share. */
#ifndef RC_ENGINE_TRIANGLES_COVER_SIMD_H
#define RC_ENGINE_TRIANGLES_COVER_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/canvas.h"
#include "core/engine/triangles/stage.h"

enum { RC_BLOCK_HEIGHT = RC_LANES / RC_STRIP_WIDTH, RC_CELL_SIDE = 16 };

/* The vectors of the canvas that hold a rectangle of its tile. */
typedef struct rc_blocks {
    int left, top, columns, rows, first;
} rc_blocks;

RC_INLINE rc_blocks rc_blocks_over(rc_rect area)
{
    const int left = area.left & -RC_STRIP_WIDTH, top = area.top & -RC_BLOCK_HEIGHT;
    return (rc_blocks){left, top, (int)((unsigned)(area.right - left) / RC_STRIP_WIDTH) + 1,
                       (int)((unsigned)(area.bottom - top) / RC_BLOCK_HEIGHT) + 1,
                       rc_canvas_index(left, top)};
}

/* Lists the pixels that show a triangle. May write a vector past them. */
RC_INLINE int rc_find_pixels(const rc_canvas *canvas, uint32_t triangle, rc_rect area, int32_t *pixels)
{
    const rc_blocks blocks = rc_blocks_over(area);
    int count = 0;
    /* One loop, as its end cannot be predicted. */
    const int height = blocks.rows * RC_LANES, end = blocks.first + blocks.columns * RC_STRIP_PIXELS;
    for (int i = blocks.first, bottom = i + height; i < end;) {
        const rc_mask shows = rc_equal(*(const rc_ints *)&canvas->triangles[i], rc_each((int32_t)triangle));
        count += rc_store_chosen(pixels + count, shows, rc_lane_numbers() + i);
        i += RC_LANES;
        const int turn = -(i == bottom);
        i += turn & (RC_STRIP_PIXELS - height);
        bottom += turn & RC_STRIP_PIXELS;
    }
    return count;
}

/* The least nearness in each cell of a tile. */
typedef struct rc_horizon {
    int32_t cells[RC_TILE_HEIGHT / RC_CELL_SIDE][RC_TILE_WIDTH / RC_CELL_SIDE];
} rc_horizon;

RC_INLINE int32_t rc_least_nearness(const rc_canvas *canvas, int left, int top)
{
    rc_ints least = rc_each(INT32_MAX);
    for (int x = left; x < left + RC_CELL_SIDE; x += RC_STRIP_WIDTH)
        for (int y = top; y < top + RC_CELL_SIDE; y += RC_BLOCK_HEIGHT)
            least = rc_min(least, *(const rc_ints *)&canvas->nearness[rc_canvas_index(x, y)]);
    int32_t result = INT32_MAX;
    for (int i = 0; i < RC_LANES; i++)
        result = RC_MIN(result, least[i]);
    return result;
}

RC_INLINE int32_t rc_least_of_four(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return RC_MIN(RC_MIN(a, b), RC_MIN(c, d));
}

/* No pixel of the area has less. */
RC_INLINE int32_t rc_horizon_over(const rc_horizon *horizon, const rc_canvas *canvas, rc_rect area)
{
    if (((area.right - area.left) | (area.bottom - area.top)) < 2)
        return rc_least_of_four(canvas->nearness[rc_canvas_index(area.left, area.top)],
                                canvas->nearness[rc_canvas_index(area.right, area.top)],
                                canvas->nearness[rc_canvas_index(area.left, area.bottom)],
                                canvas->nearness[rc_canvas_index(area.right, area.bottom)]);
    const int left = (area.left & (RC_TILE_WIDTH - 1)) / RC_CELL_SIDE,
              right = (area.right & (RC_TILE_WIDTH - 1)) / RC_CELL_SIDE;
    const int top = (area.top & (RC_TILE_HEIGHT - 1)) / RC_CELL_SIDE,
              bottom = (area.bottom & (RC_TILE_HEIGHT - 1)) / RC_CELL_SIDE;
    /* Most triangles touch no more than these four. */
    int32_t least = rc_least_of_four(horizon->cells[top][left], horizon->cells[top][right],
                                     horizon->cells[bottom][left], horizon->cells[bottom][right]);
    if ((right - left) >> 1 | (bottom - top) >> 1)
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++)
                least = RC_MIN(least, horizon->cells[row][column]);
    return least;
}

typedef struct rc_coverer {
    const rc_stage *stage;
    const rc_stage_frame *frame;
    rc_canvas *canvas;
    void *engine;
} rc_coverer;

/* Triangles are set up a group at a time and then drawn, so that setting up fills vectors too. */
enum { RC_COVER_GROUP = 32 };

typedef struct rc_cover_steps {
    /* Gathers what the triangle needs into that slot of the group. */
    void (*set_up)(const rc_coverer *coverer, uint32_t entry, rc_rect area, int slot);
    /* Then, for that many slots at once. Returns a bit for each that is still to be drawn. */
    uint32_t (*set_up_group)(const rc_coverer *coverer, int count);
    /* True if the triangle may now show. */
    bool (*draw)(const rc_coverer *coverer, uint32_t entry, int slot);
    /* Whether every point at that z or deeper is surely behind that nearness. */
    bool (*is_behind)(const rc_coverer *coverer, int32_t z, int32_t nearness);
} rc_cover_steps;

RC_INLINE void rc_cover_list(const rc_coverer *coverer, const uint32_t *members, size_t count, rc_rect tile,
                             const rc_cover_steps steps)
{
    const rc_tiles *tiles = &coverer->frame->tiles;
    rc_canvas *canvas = coverer->canvas;
    const rc_entry *entries = coverer->stage->geometry.entries;
    size_t shown = canvas->shown_count;
    for (size_t first = 0; first < count; first += RC_COVER_GROUP) {
        const uint32_t *group = members + first;
        const int size = (int)RC_MIN(count - first, RC_COVER_GROUP);
        for (int slot = 0; slot < size; slot++)
            steps.set_up(coverer, group[slot], rc_rect_overlap(tiles->footprints[group[slot]].bounds, tile),
                         slot);
        for (size_t next = RC_COVER_GROUP; next < RC_MIN(count - first, (size_t)2 * RC_COVER_GROUP); next++)
            rc_tiles_fetch(tiles, &entries[group[next]]);
        for (uint32_t left = steps.set_up_group(coverer, size); left; left &= left - 1) {
            const int slot = __builtin_ctz(left);
            const uint32_t entry = canvas->shown[shown] = group[slot];
            shown += steps.draw(coverer, entry, slot);
        }
    }
    canvas->shown_count = shown;
}

/* Fronts go first, for they usually hide the backs, which then cost one comparison each. */
RC_INLINE void rc_cover_tile(const rc_coverer *coverer, int tile, const rc_cover_steps steps)
{
    const rc_tiles *tiles = &coverer->frame->tiles;
    const rc_members members = rc_tiles_members(tiles, tile);
    const rc_rect rect = rc_tile_rect(&coverer->frame->lens, tile);
    /* Asked for all at once, they come together. */
    for (size_t i = 0; i < members.count; i++)
        __builtin_prefetch(&tiles->footprints[members.items[i]], 0, 2);
    for (size_t i = 0; i < members.fronts; i++)
        __builtin_prefetch(&coverer->stage->geometry.entries[members.items[i]], 0, 2);
    rc_cover_list(coverer, members.items, members.fronts, rect, steps);
    if (members.fronts == members.count)
        return;

    rc_horizon horizon;
    for (int y = 0; y < RC_TILE_HEIGHT; y += RC_CELL_SIDE)
        for (int x = 0; x < RC_TILE_WIDTH; x += RC_CELL_SIDE)
            horizon.cells[y / RC_CELL_SIDE][x / RC_CELL_SIDE] = rc_least_nearness(coverer->canvas, x, y);
    /* The backs that are left wait at the end of the list, which never overtakes them. */
    uint32_t *left = coverer->canvas->shown + coverer->canvas->shown_count;
    size_t count = 0;
    for (size_t i = members.fronts; i < members.count; i++) {
        const rc_footprint *footprint = &tiles->footprints[left[count] = members.items[i]];
        count += !steps.is_behind(
            coverer, footprint->least_z,
            rc_horizon_over(&horizon, coverer->canvas, rc_rect_overlap(footprint->bounds, rect)));
    }
    rc_cover_list(coverer, left, count, rect, steps);
}

#endif
