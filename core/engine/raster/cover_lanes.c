/* Fills by edge functions, a block of pixels at a time. Over one tile they fit 32 bits exactly. */
#include "core/engine/solid/cover_lanes.h"
#include "core/engine/raster/cover.h"

/* The three edges, which are not negative inside; then the nearness, and its fraction. The sums may wrap. */
enum { NEARNESS = 3, FRACTION, PLANES };

typedef struct planes {
    uint32_t value[PLANES], across[PLANES], down[PLANES];
    rc_blocks blocks;
    rc_rect area;
    int fraction_bits;
    bool small; /* and not clipped, so that nothing of it lies outside `area` */
} planes;

typedef struct rasterizer {
    const rc_raster_frame *frame;
    int pushed_back;
    planes group[RC_COVER_GROUP];
} rasterizer;

/* False if the blocks are all outside. */
RC_INLINE bool find_edges(const rc_fill *fill, rc_blocks blocks, bool small, planes *out)
{
    for (int i = 0; i < 3; i++) {
        const rc_fill_corner from = fill->corners[i], to = fill->corners[(i + 1) % 3];
        const int64_t run = to.x - from.x, rise = to.y - from.y;
        const bool top_or_left = (rise < 0) | ((rise == 0) & (run > 0));
        const int64_t value = (run * (blocks.top * RC_SUBPIXELS - from.y) -
                               rise * (blocks.left * RC_SUBPIXELS - from.x) - !top_or_left) >>
                              RC_SUBPIXEL_BITS;
        const int64_t width = -rise * (blocks.columns * RC_STRIP_WIDTH - 1),
                      height = run * (blocks.rows * RC_BLOCK_HEIGHT - 1);
        if (!small && value + RC_MAX(width, 0) + RC_MAX(height, 0) < 0)
            return false;
        const bool crosses = small || value + RC_MIN(width, 0) + RC_MIN(height, 0) < 0;
        out->value[i] = crosses ? (uint32_t)value : 0;
        out->across[i] = crosses ? (uint32_t)-rise : 0;
        out->down[i] = crosses ? (uint32_t)run : 0;
    }
    return true;
}

RC_INLINE void split_nearness(uint64_t wide, int fraction_bits, uint32_t out[PLANES])
{
    out[NEARNESS] = (uint32_t)(wide >> fraction_bits);
    out[FRACTION] = (uint32_t)wide & ((1u << fraction_bits) - 1);
}

RC_INLINE bool find_planes(const rasterizer *r, rc_fill *fill, rc_rect area, bool small, planes *out)
{
    const rc_blocks blocks = out->blocks = rc_blocks_over(area);
    if (!find_edges(fill, blocks, small, out))
        return false;
    rc_fill_find_plane(fill, r->pushed_back);
    const int fraction_bits = out->fraction_bits = small ? 0 : fill->fraction_bits;
    split_nearness(fill->base + (uint64_t)blocks.left * fill->across + (uint64_t)blocks.top * fill->down,
                   fraction_bits, out->value);
    split_nearness(fill->across, fraction_bits, out->across);
    split_nearness(fill->down, fraction_bits, out->down);
    return true;
}

RC_INLINE bool paint(rc_canvas *canvas, const planes *p, uint32_t triangle, bool small)
{
    const rc_blocks blocks = p->blocks;
    const rc_rect area = p->area;
    const int fraction_bits = p->fraction_bits, count = small ? FRACTION : PLANES;
    const rc_ints x = RC_CANVAS_X(rc_lane_numbers()), y = RC_CANVAS_Y(rc_lane_numbers());
    rc_uints tops[PLANES], across[PLANES], down[PLANES];
    for (int i = 0; i < count; i++) {
        across[i] = (rc_uints)rc_each((int32_t)p->across[i]);
        down[i] = (rc_uints)rc_each((int32_t)p->down[i]);
        tops[i] = p->value[i] + (rc_uints)x * across[i] + (rc_uints)y * down[i];
    }
    const rc_ints own = rc_each((int32_t)triangle);
    rc_mask won = {0};
    for (int column = 0; column < blocks.columns; column++) {
        rc_uints here[PLANES];
        for (int i = 0; i < count; i++) {
            here[i] = tops[i];
            tops[i] += across[i] * RC_STRIP_WIDTH;
        }
        const rc_ints left = x + (blocks.left + column * RC_STRIP_WIDTH);
        rc_ints top = y + blocks.top;
        int at = blocks.first + column * RC_STRIP_PIXELS;
        for (const int end = at + blocks.rows * RC_LANES; at < end; at += RC_LANES, top += RC_BLOCK_HEIGHT) {
            rc_ints *held = (rc_ints *)&canvas->nearness[at], *shown = (rc_ints *)&canvas->triangles[at];
            rc_ints outside = (rc_ints)(here[0] | here[1] | here[2]), nearness = (rc_ints)here[NEARNESS];
            if (!small) {
                outside |= (left - area.left) | (area.right - left) | (top - area.top) | (area.bottom - top);
                nearness = (rc_ints)(here[NEARNESS] + (here[FRACTION] >> fraction_bits));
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

static inline bool is_culled(const rc_coverer *coverer, const rc_entry *entry, const rc_fill *fill)
{
    return rc_geometry_culls(&coverer->stage->geometry, entry->triangle) && !fill->front;
}

/* Only a small triangle is set up ahead. */
RC_INLINE bool set_up(const rc_coverer *coverer, uint32_t index, rc_rect area, int slot)
{
    rasterizer *r = coverer->engine;
    const rc_entry *entry = &coverer->stage->geometry.entries[index];
    planes *out = &r->group[slot];
    rc_fill_corner corners[3];
    rc_fill fill;
    const bool whole = rc_raster_whole(r->frame, entry, corners);
    const bool has_area = rc_fill_orient(corners[0], corners[1], corners[2], &fill);
    out->area = area;
    out->small = whole && fill.small;
    return !out->small ||
           (has_area && !is_culled(coverer, entry, &fill) && find_planes(r, &fill, area, true, out));
}

static inline uint32_t all_slots(const rc_coverer *coverer, int count)
{
    (void)coverer;
    return UINT32_MAX >> (32 - count);
}

static __attribute__((noinline)) bool paint_large(const rc_coverer *coverer, const rc_entry *entry, planes *p)
{
    const rasterizer *r = coverer->engine;
    rc_fill_corner fan[RC_MAX_CLIPPED_CORNERS];
    bool won = false;
    for (int i = 2, count = rc_raster_corners(r->frame, entry, fan); i < count; i++) {
        rc_fill fill;
        if (rc_fill_orient(fan[0], fan[i - 1], fan[i], &fill) && !is_culled(coverer, entry, &fill) &&
            find_planes(r, &fill, p->area, false, p))
            won |= paint(coverer->canvas, p, entry->triangle, false);
    }
    return won;
}

RC_INLINE bool draw(const rc_coverer *coverer, uint32_t index, int slot)
{
    const rc_entry *entry = &coverer->stage->geometry.entries[index];
    planes *p = &((rasterizer *)coverer->engine)->group[slot];
    return p->small ? paint(coverer->canvas, p, entry->triangle, true) : paint_large(coverer, entry, p);
}

/* By far more than a plane's rounding can add to rc_nearness(). */
RC_INLINE bool is_behind(const rc_coverer *coverer, int32_t z, int32_t nearness)
{
    const rasterizer *r = coverer->engine;
    return (int64_t)RC_MAX(z - 2, 0) * (nearness - 1024) >> (30 - RC_Z_FRACTION_BITS) > r->frame->nearest;
}

void RC_AT_LEVEL(rc_raster_cover)(const rc_stage *stage, const rc_raster_frame *frame, int tile,
                                  int pushed_back, rc_canvas *canvas)
{
    rc_canvas_clear(canvas, frame->far_nearness);
    rc_cover_tile(&(rc_coverer){stage, &frame->stage, canvas,
                                &(rasterizer){.frame = frame, .pushed_back = pushed_back}},
                  tile, (rc_cover_steps){set_up, all_slots, draw, is_behind});
}
