/* The exact weights have 96 bits, too many for a lane. So floats stand in for them, each with a bound on its
 * error. They decide a pixel only when the exact numbers must agree; the few others go to the reference. */
#include "core/engine/trace/nearest.h"
#include "core/engine/trace/planes_simd.h"

#define DOUBTFUL (RC_NO_INDEX - 1)

/* The canvas has the least that each pixel's nearness can be. Floats above 0 compare as their bits do. */
typedef struct tracer {
    _Alignas(64) int32_t most_nearness[RC_TILE_PIXELS];
    rc_planes planes;
    uint32_t triangles[RC_COVER_GROUP];
    double depth_of_unit_z;
} tracer;

static inline void set_up(const rc_coverer *coverer, uint32_t index, rc_rect area, int slot)
{
    tracer *t = coverer->engine;
    const rc_entry *entry = &coverer->stage->geometry.entries[index];
    for (int i = 0; i < 3; i++) {
        const rc_ivec32 corner = coverer->frame->tiles.vertices[entry->positions[i]].at;
        t->planes.corners[i][0][slot] = corner.x;
        t->planes.corners[i][1][slot] = corner.y;
        t->planes.corners[i][2][slot] = corner.z;
    }
    const rc_blocks blocks = rc_blocks_over(area);
    t->planes.left[slot] = blocks.left;
    t->planes.top[slot] = blocks.top;
    t->planes.columns[slot] = blocks.columns;
    t->planes.rows[slot] = blocks.rows;
    t->triangles[slot] = entry->triangle;
}

static inline uint32_t set_up_group(const rc_coverer *coverer, int count)
{
    tracer *t = coverer->engine;
    const rc_geometry *geometry = &coverer->stage->geometry;
    uint32_t touching = 0;
    for (int first = 0; first < count; first += RC_LANES)
        touching |= RC_AT_LEVEL(rc_find_planes)(&coverer->frame->lens, &t->planes, first) << first;
    for (int slot = 0; geometry->culls && slot < count; slot++)
        touching &= ~((uint32_t)(t->planes.side[slot] < 0 && rc_geometry_culls(geometry, t->triangles[slot]))
                      << slot);
    return touching & UINT32_MAX >> (32 - count);
}

static inline bool draw(const rc_coverer *coverer, uint32_t entry, int slot)
{
    (void)entry;
    tracer *t = coverer->engine;
    rc_canvas *canvas = coverer->canvas;
    const rc_planes *p = &t->planes;
    const uint32_t triangle = t->triangles[slot];
    const rc_blocks blocks = {.columns = p->columns[slot],
                              .rows = p->rows[slot],
                              .first = rc_canvas_index(p->left[slot], p->top[slot])};
    const float margin = p->margin[slot], surely_inside = p->surely_inside[slot];
    const rc_floats x = rc_to_floats(RC_CANVAS_X(rc_lane_numbers())) / RC_STRIP_WIDTH,
                    y = rc_to_floats(RC_CANVAS_Y(rc_lane_numbers())) / RC_BLOCK_HEIGHT;
    rc_floats tops[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    for (int i = 0; i < RC_PLANES; i++) {
        across[i] = rc_each_float(p->across[i][slot]);
        down[i] = rc_each_float(p->down[i][slot]);
        tops[i] = p->value[i][slot] + (x * across[i] + y * down[i]);
    }
    rc_mask won = {0};
    for (int column = 0; column < blocks.columns; column++) {
        rc_floats a = tops[0], b = tops[1], c = tops[2], nearness = tops[3];
        int i = blocks.first + column * RC_STRIP_PIXELS;
        for (const int end = i + blocks.rows * RC_LANES; i < end; i += RC_LANES) {
            rc_ints *least = (rc_ints *)&canvas->nearness[i], *most = (rc_ints *)&t->most_nearness[i],
                    *shown = (rc_ints *)&canvas->triangles[i];
            const rc_floats inside = rc_floats_min(rc_floats_min(a, b), c);
            const rc_ints low = (rc_ints)(nearness - margin), high = (rc_ints)(nearness + margin);
            const rc_mask may_win = rc_floats_greater(inside, rc_each_float(-1)) & rc_greater(high, *least);
            const rc_mask wins =
                rc_floats_greater(inside, rc_each_float(surely_inside)) & rc_greater(low, *most);
            *shown = rc_select(wins, rc_each((int32_t)triangle),
                               rc_select(may_win, rc_each((int32_t)DOUBTFUL), *shown));
            *least = rc_select(wins, low, *least);
            *most = rc_select(may_win, rc_max(high, *most), *most);
            won |= wins;
            a += down[0];
            b += down[1];
            c += down[2];
            nearness += down[3];
        }
        for (int plane = 0; plane < RC_PLANES; plane++)
            tops[plane] += across[plane];
    }
    return rc_mask_bits(won) != 0;
}

/* By more than flooring can take from a depth. */
static inline bool is_behind(const rc_coverer *coverer, int32_t z, int32_t nearness)
{
    const tracer *t = coverer->engine;
    float held;
    memcpy(&held, &nearness, sizeof held);
    return (z * t->depth_of_unit_z - 4) * held > 1;
}

/* False if there are so many that the reference is quicker for the whole tile. */
static bool settle_doubts(const rc_stage *stage, const rc_stage_frame *frame, int tile, rc_canvas *canvas)
{
    int32_t doubts[RC_MOST_DOUBTS + RC_LANES];
    int count = 0;
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES) {
        const rc_mask doubtful = rc_equal(*(rc_ints *)&canvas->triangles[i], rc_each((int32_t)DOUBTFUL));
        if (rc_mask_bits(doubtful) &&
            (count += rc_store_chosen(doubts + count, doubtful, rc_lane_numbers() + i)) > RC_MOST_DOUBTS)
            return false;
    }
    const rc_rect rect = rc_tile_rect(&frame->lens, tile);
    for (const int32_t *at = doubts; at < doubts + count; at++) {
        const uint32_t entry =
            rc_trace_pixel(stage, frame, tile, rect.left + RC_CANVAS_X(*at), rect.top + RC_CANVAS_Y(*at));
        canvas->triangles[*at] = entry == RC_NO_INDEX ? entry : stage->geometry.entries[entry].triangle;
        if (entry != RC_NO_INDEX)
            canvas->shown[canvas->shown_count++] = entry;
    }
    return true;
}

RC_FLATTEN void RC_AT_LEVEL(rc_trace_nearest)(const rc_stage *stage, const rc_stage_frame *frame, int tile,
                                              rc_canvas *canvas)
{
    const rc_lens *lens = &frame->lens;
    tracer t;
    t.depth_of_unit_z = 1 / rc_nearness_at_unit_z(lens);
    memset(&t.planes, 0, sizeof t.planes);
    const rc_floats far = 1 / rc_each_float((float)RC_MAX(lens->far, 1));
    rc_canvas_clear(canvas, ((rc_ints)(far * (1 - 0x1p-20f)))[0]);
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES)
        *(rc_floats *)&t.most_nearness[i] = far * (1 + 0x1p-20f);

    rc_cover_tile(&(rc_coverer){stage, frame, canvas, &t}, tile,
                  (rc_cover_steps){set_up, set_up_group, draw, is_behind});
    if (settle_doubts(stage, frame, tile, canvas))
        return;
    rc_trace_nearest(stage, frame, tile, canvas);
    const rc_members members = rc_tiles_members(&frame->tiles, tile);
    memcpy(canvas->shown, members.items, members.count * sizeof *members.items);
    canvas->shown_count = members.count;
}
