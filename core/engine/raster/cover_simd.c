/* Fills by edge functions, a block of pixels at a time. */
#include "core/engine/raster/cover.h"
#include "core/engine/raster/planes_simd.h"

typedef struct rasterizer {
    rc_fills fills;
    const rc_raster_frame *frame;
    int pushed_back;
    rc_rect areas[RC_COVER_GROUP];
    uint32_t triangles[RC_COVER_GROUP], small; /* a bit a slot */
} rasterizer;

/* Nothing of a small triangle lies outside its area. */
RC_INLINE bool paint(rc_canvas *canvas, const rasterizer *r, int slot, int fraction_bits, bool small)
{
    const rc_fills *p = &r->fills;
    const rc_rect area = r->areas[slot];
    const rc_blocks blocks = rc_blocks_over(area);
    const uint32_t triangle = r->triangles[slot];
    const int count = small ? RC_FRACTION : RC_PLANES;
    const rc_ints x = RC_CANVAS_X(rc_lane_numbers()), y = RC_CANVAS_Y(rc_lane_numbers());
    rc_uints tops[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    for (int i = 0; i < count; i++) {
        across[i] = (rc_uints)rc_each((int32_t)p->across[i][slot]);
        down[i] = (rc_uints)rc_each((int32_t)p->down[i][slot]);
        tops[i] = p->value[i][slot] + (rc_uints)x * across[i] + (rc_uints)y * down[i];
    }
    const rc_ints own = rc_each((int32_t)triangle);
    rc_mask won = {0};
    for (int column = 0; column < blocks.columns; column++) {
        rc_uints here[RC_PLANES];
        for (int i = 0; i < count; i++) {
            here[i] = tops[i];
            tops[i] += across[i] * RC_STRIP_WIDTH;
        }
        const rc_ints left = x + (blocks.left + column * RC_STRIP_WIDTH);
        rc_ints top = y + blocks.top;
        int at = blocks.first + column * RC_STRIP_PIXELS;
        for (const int end = at + blocks.rows * RC_LANES; at < end; at += RC_LANES, top += RC_BLOCK_HEIGHT) {
            rc_ints *held = (rc_ints *)&canvas->nearness[at], *shown = (rc_ints *)&canvas->triangles[at];
            rc_ints outside = (rc_ints)(here[0] | here[1] | here[2]), nearness = (rc_ints)here[RC_NEARNESS];
            if (!small) {
                outside |= (left - area.left) | (area.right - left) | (top - area.top) | (area.bottom - top);
                nearness = (rc_ints)(here[RC_NEARNESS] + (here[RC_FRACTION] >> fraction_bits));
            }
            /* As a signed number, RC_NO_INDEX is before every triangle. */
            const rc_mask wins =
                rc_greater(outside, rc_each(-1)) &
                (rc_greater(nearness, *held) | (rc_equal(nearness, *held) & rc_greater(*shown, own)));
            *held = rc_select(wins, nearness, *held);
            *shown = rc_select(wins, own, *shown);
            won |= wins;
            for (int i = 0; i < count; i++)
                here[i] += down[i] * RC_BLOCK_HEIGHT;
        }
    }
    return rc_mask_bits(won) != 0;
}

static inline void set_up(const rc_coverer *coverer, uint32_t index, rc_rect area, int slot)
{
    rasterizer *r = coverer->engine;
    const rc_entry *entry = &coverer->stage->geometry.entries[index];
    for (int i = 0; i < 3; i++) {
        const rc_seen_vertex *vertex = &coverer->frame->tiles.vertices[entry->positions[i]];
        r->fills.corners[i][0][slot] = vertex->x;
        r->fills.corners[i][1][slot] = vertex->y;
        r->fills.corners[i][2][slot] = vertex->nearness;
    }
    const rc_blocks blocks = rc_blocks_over(area);
    r->fills.left[slot] = blocks.left;
    r->fills.top[slot] = blocks.top;
    r->areas[slot] = area;
    r->triangles[slot] = entry->triangle;
}

static inline uint32_t set_up_group(const rc_coverer *coverer, int count)
{
    rasterizer *r = coverer->engine;
    const rc_geometry *geometry = &coverer->stage->geometry;
    uint32_t dropped = 0;
    r->small = 0;
    for (int first = 0; first < count && !r->pushed_back; first += RC_LANES) {
        r->small |= RC_AT_LEVEL(rc_find_small_fills)(&r->fills, first) << first;
        dropped |= rc_mask_bits(rc_equal(*(rc_ints *)&r->fills.area[first], rc_each(0))) << first;
    }
    for (int slot = 0; geometry->culls && slot < count; slot++)
        dropped |= (uint32_t)(r->fills.area[slot] > 0 && rc_geometry_culls(geometry, r->triangles[slot]))
                   << slot;
    return ~(dropped & r->small) & UINT32_MAX >> (32 - count);
}

static __attribute__((noinline)) bool paint_any(const rc_coverer *coverer, const rc_entry *entry, int slot)
{
    rasterizer *r = coverer->engine;
    const bool cull = rc_geometry_culls(&coverer->stage->geometry, entry->triangle);
    rc_fill_corner fan[RC_MAX_CLIPPED_CORNERS];
    bool won = false;
    for (int i = 2, count = rc_raster_corners(r->frame, entry, fan); i < count; i++) {
        rc_fill fill;
        if (rc_fill_orient(fan[0], fan[i - 1], fan[i], &fill) && (fill.front || !cull) &&
            RC_AT_LEVEL(rc_find_fill)(&fill, rc_blocks_over(r->areas[slot]), r->pushed_back, &r->fills, slot))
            won |= paint(coverer->canvas, r, slot, fill.fraction_bits, false);
    }
    return won;
}

static inline bool draw(const rc_coverer *coverer, uint32_t entry, int slot)
{
    const rasterizer *r = coverer->engine;
    return r->small >> slot & 1 ? paint(coverer->canvas, r, slot, 0, true)
                                : paint_any(coverer, &coverer->stage->geometry.entries[entry], slot);
}

/* By far more than a plane's rounding can add to rc_nearness(). */
static inline bool is_behind(const rc_coverer *coverer, int32_t z, int32_t nearness)
{
    const rasterizer *r = coverer->engine;
    return (int64_t)RC_MAX(z - 2, 0) * (nearness - 1024) >> (30 - RC_Z_FRACTION_BITS) > r->frame->nearest;
}

RC_FLATTEN void RC_AT_LEVEL(rc_raster_cover)(const rc_stage *stage, const rc_raster_frame *frame, int tile,
                                             int pushed_back, rc_canvas *canvas)
{
    rc_canvas_clear(canvas, frame->far_nearness);
    rc_cover_tile(&(rc_coverer){stage, &frame->stage, canvas,
                                &(rasterizer){.frame = frame, .pushed_back = pushed_back}},
                  tile, (rc_cover_steps){set_up, set_up_group, draw, is_behind});
}
