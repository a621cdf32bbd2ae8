/* Rasterizes with edge functions (Pineda), one stamp of pixels at a time. */
#include "core/engine/raster/planes_simd.h"
#include "core/engine/raster/rasterize.h"
#include "core/engine/triangles/texturing/cutout_simd.h"

typedef struct rasterizer {
    rc_fills fills;
    const rc_raster_frame *frame;
    int depth_bias;
    const rc_triangle_group *group;
    uint32_t small; /* a bit for each slot */
} rasterizer;

/* A small triangle lies wholly inside its area, so it needs no scissor test. `cutout` is NULL for a triangle
 * with no holes. */
RC_INLINE bool fill_stamps(rc_visibility_buffer *visibility, const rasterizer *r, int slot, int fraction_bits,
                           bool small, const rc_cutout_planes *cutout)
{
    const rc_fills *p = &r->fills;
    const rc_rect area = rc_group_area(r->group, slot);
    const rc_stamps stamps = rc_stamps_over(area);
    const uint32_t triangle = r->group->triangles[slot];
    const int count = small ? RC_FRACTION : RC_PLANES;
    const rc_ints x = RC_VISIBILITY_X(rc_lane_numbers()), y = RC_VISIBILITY_Y(rc_lane_numbers());
    rc_uints tops[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    for (int i = 0; i < count; i++) {
        across[i] = (rc_uints)rc_broadcast((int32_t)p->across[i][slot]);
        down[i] = (rc_uints)rc_broadcast((int32_t)p->down[i][slot]);
        tops[i] = p->value[i][slot] + (rc_uints)x * across[i] + (rc_uints)y * down[i];
    }
    const rc_ints own = rc_broadcast((int32_t)triangle);
    rc_mask won = {0};
    for (int column = 0; column < stamps.columns; column++) {
        rc_uints here[RC_PLANES];
        for (int i = 0; i < count; i++) {
            here[i] = tops[i];
            tops[i] += across[i] * RC_STAMP_WIDTH;
        }
        const rc_ints left = x + (stamps.left + column * RC_STAMP_WIDTH);
        rc_ints top = y + stamps.top;
        int at = stamps.first + column * RC_STAMP_COLUMN_PIXELS;
        for (const int end = at + stamps.rows * RC_LANES; at < end; at += RC_LANES, top += RC_STAMP_HEIGHT) {
            rc_ints *stored = (rc_ints *)&visibility->inverse_depth[at],
                    *visible = (rc_ints *)&visibility->triangles[at];
            rc_ints outside = (rc_ints)(here[0] | here[1] | here[2]),
                    inverse_depth = (rc_ints)here[RC_INVERSE_DEPTH];
            if (!small) {
                outside |= (left - area.left) | (area.right - left) | (top - area.top) | (area.bottom - top);
                inverse_depth = (rc_ints)(here[RC_INVERSE_DEPTH] + (here[RC_FRACTION] >> fraction_bits));
            }
            /* As a signed number, RC_NO_INDEX is before every triangle. */
            rc_mask wins = rc_greater(outside, rc_broadcast(-1)) &
                           (rc_greater(inverse_depth, *stored) |
                            (rc_equal(inverse_depth, *stored) & rc_greater(*visible, own)));
            if (cutout && rc_mask_bits(wins))
                wins = RC_WITH_ISA(rc_solid_pixels)(cutout, at, wins);
            *stored = rc_select(wins, inverse_depth, *stored);
            *visible = rc_select(wins, own, *visible);
            won |= wins;
            for (int i = 0; i < count; i++)
                here[i] += down[i] * RC_STAMP_HEIGHT;
        }
    }
    return rc_mask_bits(won) != 0;
}

RC_INLINE void gather_corners(const rc_projected_vertex *vertices, int first, rasterizer *r)
{
    for (int i = 0; i < 3; i++) {
        rc_ints words[4]; /* z, and then the three */
        rc_gather_word_rows(&vertices->at.z, sizeof *vertices, RC_SLOTS(r->group->positions[i], first),
                            words);
        for (int part = 0; part < 3; part++)
            RC_SLOTS(r->fills.corners[i][part], first) = words[part + 1];
    }
    RC_SLOTS(r->fills.left, first) = RC_SLOTS(r->group->left, first) & -RC_STAMP_WIDTH;
    RC_SLOTS(r->fills.top, first) = RC_SLOTS(r->group->top, first) & -RC_STAMP_HEIGHT;
}

/* Returns a bit for each triangle that is still to be drawn. */
static inline uint32_t set_up_group(const rc_visibility_pass *pass, int count)
{
    rasterizer *r = pass->engine;
    const rc_geometry *geometry = &pass->prepared->geometry;
    uint32_t dropped = 0;
    r->small = 0;
    for (int first = 0; first < count && !r->depth_bias; first += RC_LANES) {
        gather_corners(pass->frame->tiles.vertices, first, r);
        r->small |= RC_WITH_ISA(rc_find_small_fills)(&r->fills, first) << first;
        dropped |= rc_mask_bits(rc_equal(*(rc_ints *)&r->fills.area[first], rc_broadcast(0))) << first;
    }
    for (int slot = 0; geometry->culls && slot < count; slot++)
        dropped |=
            (uint32_t)(r->fills.area[slot] > 0 && rc_geometry_culls(geometry, r->group->triangles[slot]))
            << slot;
    return ~(dropped & r->small) & UINT32_MAX >> (32 - count);
}

static __attribute__((noinline)) bool draw_large_or_clipped(const rc_visibility_pass *pass,
                                                            const rc_primitive *primitive, int slot,
                                                            const rc_cutout_planes *cutout)
{
    rasterizer *r = pass->engine;
    const bool cull = rc_geometry_culls(&pass->prepared->geometry, primitive->triangle);
    rc_fill_corner fan[RC_MAX_CLIPPED_CORNERS];
    bool won = false;
    for (int i = 2, count = rc_raster_corners(r->frame, primitive, fan); i < count; i++) {
        rc_fill fill;
        if (rc_fill_orient(fan[0], fan[i - 1], fan[i], &fill) && (fill.front || !cull) &&
            RC_WITH_ISA(rc_find_fill)(&fill, rc_stamps_over(rc_group_area(r->group, slot)), r->depth_bias,
                                      &r->fills, slot))
            won |= cutout ? fill_stamps(pass->visibility, r, slot, fill.fraction_bits, false, cutout)
                          : fill_stamps(pass->visibility, r, slot, fill.fraction_bits, false, NULL);
    }
    return won;
}

static __attribute__((noinline)) bool draw_cutout(const rc_visibility_pass *pass,
                                                  const rc_primitive *primitive, int slot)
{
    const rasterizer *r = pass->engine;
    rc_cutout_planes cutout;
    RC_WITH_ISA(rc_find_cutout_planes)
    (pass->prepared, pass->frame, primitive->triangle, rc_group_area(r->group, slot), &cutout);
    return r->small >> slot & 1 ? fill_stamps(pass->visibility, r, slot, 0, true, &cutout)
                                : draw_large_or_clipped(pass, primitive, slot, &cutout);
}

static inline bool draw(const rc_visibility_pass *pass, uint32_t primitive, int slot)
{
    const rasterizer *r = pass->engine;
    const rc_primitive *drawn = &pass->prepared->geometry.primitives[primitive];
    if (rc_has_holes(pass->prepared, primitive))
        return draw_cutout(pass, drawn, slot);
    return r->small >> slot & 1 ? fill_stamps(pass->visibility, r, slot, 0, true, NULL)
                                : draw_large_or_clipped(pass, drawn, slot, NULL);
}

static inline uint32_t draw_group(const rc_visibility_pass *pass, const rc_triangle_group *group)
{
    rasterizer *r = pass->engine;
    r->group = group;
    uint32_t won = 0;
    for (uint32_t left = set_up_group(pass, group->count); left; left &= left - 1) {
        const int slot = __builtin_ctz(left);
        won |= (uint32_t)draw(pass, group->primitives[slot], slot) << slot;
    }
    r->group = NULL;
    return won;
}

/* The margins are far more than a plane's rounding can add to rc_inverse_depth(), and than that of floats. */
static inline rc_mask is_behind(const rc_visibility_pass *pass, rc_ints z, rc_ints inverse_depth)
{
    const rasterizer *r = pass->engine;
    const float nearest = (float)((r->frame->nearest + 1) << (30 - RC_Z_FRACTION_BITS)) * (1 + 0x1p-20f);
    return rc_floats_greater(rc_to_floats(rc_max(z - 2, rc_broadcast(0))) *
                                 rc_to_floats(inverse_depth - 1024),
                             rc_broadcast_float(nearest));
}

RC_FLATTEN void RC_WITH_ISA(rc_rasterize_tile)(const rc_prepared_scene *prepared,
                                               const rc_raster_frame *frame, int tile, int depth_bias,
                                               rc_visibility_buffer *visibility)
{
    rc_visibility_clear(visibility, frame->far_inverse_depth);
    rc_visibility_draw_tile(&(rc_visibility_pass){prepared, &frame->prepared, visibility,
                                                  &(rasterizer){.frame = frame, .depth_bias = depth_bias}},
                            tile, (rc_visibility_steps){draw_group, is_behind});
}
