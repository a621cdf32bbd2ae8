/* The exact edge functions have 96 bits, too many for a SIMD lane. Floats stand in for them, each with a
 * bound on its error. They decide a pixel only when the exact numbers must agree; the few other pixels fall
 * back to the scalar code. */
#include "core/engine/trace/nearest.h"
#include "core/engine/trace/planes_simd.h"
#include "core/engine/triangles/texturing/cutout_simd.h"

#define UNCERTAIN (RC_NO_INDEX - 1)

/* A pixel's inverse depth is an interval: the visibility buffer has its lower end, and this the upper.
 * Positive floats compare as their bits do. */
typedef struct tracer {
    _Alignas(64) int32_t max_inverse_depth[RC_TILE_PIXELS];
    rc_planes planes;
    uint32_t triangles[RC_SETUP_GROUP];
    double depth_of_unit_z;
} tracer;

static inline void set_up(const rc_visibility_pass *pass, uint32_t index, rc_rect area, int slot)
{
    tracer *t = pass->engine;
    const rc_primitive *primitive = &pass->prepared->geometry.primitives[index];
    for (int i = 0; i < 3; i++) {
        const rc_ivec32 corner = pass->frame->tiles.vertices[primitive->positions[i]].at;
        t->planes.corners[i][0][slot] = corner.x;
        t->planes.corners[i][1][slot] = corner.y;
        t->planes.corners[i][2][slot] = corner.z;
    }
    const rc_stamps stamps = rc_stamps_over(area);
    t->planes.left[slot] = stamps.left;
    t->planes.top[slot] = stamps.top;
    t->planes.columns[slot] = stamps.columns;
    t->planes.rows[slot] = stamps.rows;
    t->triangles[slot] = primitive->triangle;
}

static inline uint32_t set_up_group(const rc_visibility_pass *pass, int count)
{
    tracer *t = pass->engine;
    const rc_geometry *geometry = &pass->prepared->geometry;
    uint32_t touching = 0;
    for (int first = 0; first < count; first += RC_LANES)
        touching |= RC_WITH_ISA(rc_find_planes)(&pass->frame->camera, &t->planes, first) << first;
    for (int slot = 0; geometry->culls && slot < count; slot++)
        touching &= ~((uint32_t)(t->planes.side[slot] < 0 && rc_geometry_culls(geometry, t->triangles[slot]))
                      << slot);
    return touching & UINT32_MAX >> (32 - count);
}

/* `cutout` is NULL for a triangle with no holes. */
RC_INLINE bool draw_stamps(const rc_visibility_pass *pass, int slot, const rc_cutout_planes *cutout)
{
    tracer *t = pass->engine;
    rc_visibility_buffer *visibility = pass->visibility;
    const rc_planes *p = &t->planes;
    const uint32_t triangle = t->triangles[slot];
    const rc_stamps stamps = {.columns = p->columns[slot],
                              .rows = p->rows[slot],
                              .first = rc_visibility_index(p->left[slot], p->top[slot])};
    const float margin = p->margin[slot], surely_inside = p->surely_inside[slot];
    const rc_floats x = rc_to_floats(RC_VISIBILITY_X(rc_lane_numbers())) / RC_STAMP_WIDTH,
                    y = rc_to_floats(RC_VISIBILITY_Y(rc_lane_numbers())) / RC_STAMP_HEIGHT;
    rc_floats tops[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    for (int i = 0; i < RC_PLANES; i++) {
        across[i] = rc_broadcast_float(p->across[i][slot]);
        down[i] = rc_broadcast_float(p->down[i][slot]);
        tops[i] = p->value[i][slot] + (x * across[i] + y * down[i]);
    }
    rc_mask won = {0};
    for (int column = 0; column < stamps.columns; column++) {
        rc_floats a = tops[0], b = tops[1], c = tops[2], inverse_depth = tops[3];
        int i = stamps.first + column * RC_STAMP_COLUMN_PIXELS;
        for (const int end = i + stamps.rows * RC_LANES; i < end; i += RC_LANES) {
            rc_ints *least = (rc_ints *)&visibility->inverse_depth[i],
                    *most = (rc_ints *)&t->max_inverse_depth[i],
                    *visible = (rc_ints *)&visibility->triangles[i];
            const rc_floats inside = rc_floats_min(rc_floats_min(a, b), c);
            const rc_ints low = (rc_ints)(inverse_depth - margin), high = (rc_ints)(inverse_depth + margin);
            rc_mask may_win = rc_floats_greater(inside, rc_broadcast_float(-1)) & rc_greater(high, *least);
            rc_mask wins =
                rc_floats_greater(inside, rc_broadcast_float(surely_inside)) & rc_greater(low, *most);
            if (cutout && rc_mask_bits(may_win)) {
                may_win = RC_WITH_ISA(rc_solid_pixels)(cutout, i, may_win);
                wins &= may_win;
            }
            *visible = rc_select(wins, rc_broadcast((int32_t)triangle),
                                 rc_select(may_win, rc_broadcast((int32_t)UNCERTAIN), *visible));
            *least = rc_select(wins, low, *least);
            *most = rc_select(may_win, rc_max(high, *most), *most);
            won |= wins;
            a += down[0];
            b += down[1];
            c += down[2];
            inverse_depth += down[3];
        }
        for (int plane = 0; plane < RC_PLANES; plane++)
            tops[plane] += across[plane];
    }
    return rc_mask_bits(won) != 0;
}

static __attribute__((noinline)) bool draw_cutout(const rc_visibility_pass *pass, int slot)
{
    const tracer *t = pass->engine;
    const rc_rect corner = {.left = (int16_t)t->planes.left[slot], .top = (int16_t)t->planes.top[slot]};
    rc_cutout_planes cutout;
    RC_WITH_ISA(rc_find_cutout_planes)(pass->prepared, pass->frame, t->triangles[slot], corner, &cutout);
    return draw_stamps(pass, slot, &cutout);
}

static inline bool draw(const rc_visibility_pass *pass, uint32_t primitive, int slot)
{
    return rc_has_holes(pass->prepared, primitive) ? draw_cutout(pass, slot) : draw_stamps(pass, slot, NULL);
}

/* The margin is more than rounding down can take from a depth. */
static inline bool is_behind(const rc_visibility_pass *pass, int32_t z, int32_t inverse_depth)
{
    const tracer *t = pass->engine;
    float stored;
    memcpy(&stored, &inverse_depth, sizeof stored);
    return (z * t->depth_of_unit_z - 4) * stored > 1;
}

/* Traces the uncertain pixels with the scalar code. False if there are so many that it is quicker to do the
 * whole tile. */
static bool resolve_uncertain_pixels(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                     int tile, rc_visibility_buffer *visibility)
{
    int32_t uncertain[RC_MAX_FALLBACK_PIXELS + RC_LANES];
    int count = 0;
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES) {
        const rc_mask marked =
            rc_equal(*(rc_ints *)&visibility->triangles[i], rc_broadcast((int32_t)UNCERTAIN));
        if (rc_mask_bits(marked) &&
            (count += rc_compress_store(uncertain + count, marked, rc_lane_numbers() + i)) >
                RC_MAX_FALLBACK_PIXELS)
            return false;
    }
    const rc_rect rect = rc_tile_rect(&frame->camera, tile);
    for (const int32_t *at = uncertain; at < uncertain + count; at++) {
        const uint32_t primitive = rc_trace_pixel(prepared, frame, tile, rect.left + RC_VISIBILITY_X(*at),
                                                  rect.top + RC_VISIBILITY_Y(*at));
        visibility->triangles[*at] =
            primitive == RC_NO_INDEX ? primitive : prepared->geometry.primitives[primitive].triangle;
        if (primitive != RC_NO_INDEX)
            visibility->visible[visibility->visible_count++] = primitive;
    }
    return true;
}

RC_FLATTEN void RC_WITH_ISA(rc_trace_nearest)(const rc_prepared_scene *prepared,
                                              const rc_prepared_frame *frame, int tile,
                                              rc_visibility_buffer *visibility)
{
    const rc_pinhole_camera *camera = &frame->camera;
    tracer t;
    t.depth_of_unit_z = 1 / rc_inverse_depth_at_unit_z(camera);
    memset(&t.planes, 0, sizeof t.planes);
    const rc_floats far = 1 / rc_broadcast_float((float)RC_MAX(camera->far, 1));
    rc_visibility_clear(visibility, ((rc_ints)(far * (1 - 0x1p-20f)))[0]);
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES)
        *(rc_floats *)&t.max_inverse_depth[i] = far * (1 + 0x1p-20f);

    rc_visibility_draw_tile(&(rc_visibility_pass){prepared, frame, visibility, &t}, tile,
                            (rc_visibility_steps){set_up, set_up_group, draw, is_behind});
    if (resolve_uncertain_pixels(prepared, frame, tile, visibility))
        return;
    rc_trace_nearest(prepared, frame, tile, visibility);
    const rc_bin bin = rc_tile_bin(&frame->tiles, tile);
    memcpy(visibility->visible, bin.items, bin.count * sizeof *bin.items);
    visibility->visible_count = bin.count;
}
