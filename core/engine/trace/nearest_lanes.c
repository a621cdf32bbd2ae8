/* The exact weights have 96 bits, too many for a lane. So floats stand in for them, each with a bound on its
 * error. They decide a pixel only when the exact numbers must agree; the few others go to the reference. */
#include "core/engine/solid/cover_lanes.h"
#include "core/engine/solid/facet.h"
#include "core/engine/trace/nearest.h"

#define DOUBTFUL (RC_NO_INDEX - 1)

/* The three weights, then their sum. They are scaled so that the sum is 1 / depth: the nearness. */
typedef double four_doubles __attribute__((vector_size(32)));
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

typedef struct planes {
    four_floats value, across, down; /* steps are a block; the weights are divided by their errors */
    float margin;                    /* the nearness's error */
    float surely_inside;             /* 1, or infinity if the triangle may be cut by `near` */
    rc_blocks blocks;
} planes;

/* The canvas has the least that each pixel's nearness can be. Floats above 0 compare as their bits do. */
typedef struct tracer {
    _Alignas(64) int32_t most_nearness[RC_TILE_PIXELS];
    planes group[RC_COVER_GROUP];
    double pixel, longest_ray, depth_scale, nearness_at_unit_z;
    float too_near;
} tracer;

static inline four_floats magnitude(four_floats a)
{
    return (four_floats)((four_ints)a & INT32_MAX);
}

/* rc_facet_from(), before it turns the edges inward. */
typedef struct triangle_edges {
    four_doubles axis[3], error; /* of any one number */
    double volume;               /* within 1 part in 2^30 */
} triangle_edges;

RC_INLINE four_doubles widened(four_ints a)
{
    return __builtin_convertvector(a, four_doubles);
}

RC_INLINE four_doubles wide_magnitude(four_doubles a)
{
    typedef int64_t four_longs __attribute__((vector_size(32)));
    return (four_doubles)((four_longs)a & INT64_MAX);
}

/* Each is a corner or a side, crossed with a side, so that little cancels. */
RC_INLINE triangle_edges edges_of(const rc_tiles *tiles, const rc_entry *entry)
{
    four_ints c[3];
    for (int i = 0; i < 3; i++)
        memcpy(&c[i], &tiles->vertices[entry->positions[i]], sizeof c[i]);
    const four_ints xy = __builtin_shufflevector(c[0], c[1], 0, 4, 1, 5),
                    zs = __builtin_shufflevector(c[0], c[1], 2, 6, 2, 6);
    const four_ints corners[3] = {__builtin_shufflevector(xy, c[2], 0, 1, 4, 0),
                                  __builtin_shufflevector(xy, c[2], 2, 3, 5, 2),
                                  __builtin_shufflevector(zs, c[2], 0, 1, 6, 0)};
    four_doubles from[3], side[3], from_size = {0}, side_size = {0};
    for (int axis = 0; axis < 3; axis++) {
        const four_ints v = corners[axis], next = __builtin_shufflevector(v, v, 1, 2, 0, 1);
        from[axis] = widened(next - (v & (four_ints){0, 0, 0, -1}));
        side[axis] = widened(__builtin_shufflevector(v, v, 2, 0, 1, 2) - next);
        from_size += wide_magnitude(from[axis]);
        side_size += wide_magnitude(side[axis]);
    }
    triangle_edges out = {.error = from_size * side_size * 0x1p-50};
    for (int axis = 0; axis < 3; axis++) {
        out.axis[axis] =
            from[(axis + 1) % 3] * side[(axis + 2) % 3] - from[(axis + 2) % 3] * side[(axis + 1) % 3];
        out.volume += out.axis[axis][3] * c[0][axis];
    }
    if (fabs(out.volume) <= out.error[3] * from_size[2] * 0x1p30) {
        rc_ivec exact[3];
        rc_tiles_corners_at(tiles, entry->positions, exact);
        out.volume = rc_wide_to_double(rc_ivec_wide_dot(exact[0], rc_ivec_cross(exact[1], exact[2])));
    }
    return out;
}

/* False if the triangle surely misses the blocks. */
RC_INLINE bool find_planes(const rc_coverer *coverer, uint32_t entry, rc_rect area, int slot)
{
    tracer *t = coverer->engine;
    planes *out = &t->group[slot];
    const rc_blocks blocks = out->blocks = rc_blocks_over(area);
    const rc_geometry *geometry = &coverer->stage->geometry;
    const triangle_edges edges = edges_of(&coverer->frame->tiles, &geometry->entries[entry]);
    if (edges.volume == 0 ||
        (rc_geometry_culls(geometry, geometry->entries[entry].triangle) && edges.volume < 0))
        return false;
    const four_doubles x = edges.axis[0], y = edges.axis[1], z = edges.axis[2];
    const rc_ivec ray = rc_lens_ray(&coverer->frame->lens, blocks.left, blocks.top);
    const double scale = t->depth_scale / edges.volume;
    const four_floats value = __builtin_convertvector(
                          (x * (double)ray.x + y * (double)ray.y + z * (double)ray.z) * scale, four_floats),
                      across = __builtin_convertvector(x * (t->pixel * scale), four_floats),
                      down = __builtin_convertvector(y * (-t->pixel * scale), four_floats);

    /* No number on the way is larger than `reach`, and each is rounded to 24 bits, once a step. */
    const four_floats width = across * (float)(blocks.columns * RC_STRIP_WIDTH),
                      height = down * (float)(blocks.rows * RC_BLOCK_HEIGHT);
    const four_floats spread = magnitude(width) + magnitude(height), reach = magnitude(value) + spread;
    const four_floats error =
        reach * ((float)(blocks.columns + blocks.rows + 12) * 0x1p-24f) +
        __builtin_convertvector(edges.error * (t->longest_ray * fabs(scale)), four_floats);
    const four_floats most = value + (width + height + spread) * 0.5f + error;
    const four_ints outside = most < 0;

    /* Depths are floored, so two that differ by less than 2 may tie. */
    const int32_t least_z = coverer->frame->tiles.footprints[entry].least_z;
    const float by_corner = (float)t->nearness_at_unit_z / (float)RC_MAX(least_z, 1);
    const float nearest = least_z > 0 && by_corner < most[3] ? by_corner : most[3];
    out->margin = error[3] + 4 * nearest * nearest;
    out->surely_inside = nearest + out->margin < t->too_near ? 1 : INFINITY;
    four_floats divisor = error;
    divisor[3] = 1;
    const four_floats factor = 1 / divisor;
    out->value = value * factor;
    out->across = across * factor * RC_STRIP_WIDTH;
    out->down = down * factor * RC_BLOCK_HEIGHT;
    return !(outside[0] | outside[1] | outside[2]);
}

RC_INLINE bool cover(const rc_coverer *coverer, uint32_t entry, int slot)
{
    const uint32_t triangle = coverer->stage->geometry.entries[entry].triangle;
    tracer *t = coverer->engine;
    rc_canvas *canvas = coverer->canvas;
    const planes *p = &t->group[slot];
    const rc_blocks blocks = p->blocks;
    const float margin = p->margin, surely_inside = p->surely_inside;

    const rc_floats x = rc_to_floats(RC_CANVAS_X(rc_lane_numbers())) / RC_STRIP_WIDTH,
                    y = rc_to_floats(RC_CANVAS_Y(rc_lane_numbers())) / RC_BLOCK_HEIGHT;
    rc_floats tops[4], across[4], down[4];
    for (int i = 0; i < 4; i++) {
        across[i] = rc_each_float(p->across[i]);
        down[i] = rc_each_float(p->down[i]);
        tops[i] = p->value[i] + (x * across[i] + y * down[i]);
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
        for (int plane = 0; plane < 4; plane++)
            tops[plane] += across[plane];
    }
    return rc_mask_bits(won) != 0;
}

static inline double z_behind(const rc_coverer *coverer, int32_t nearness)
{
    const tracer *t = coverer->engine;
    const double depth = 1 / (double)((rc_floats)rc_each(nearness))[0];
    return (depth + 4) * t->nearness_at_unit_z;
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

void RC_AT_LEVEL(rc_trace_nearest)(const rc_stage *stage, const rc_stage_frame *frame, int tile,
                                   rc_canvas *canvas)
{
    const rc_lens *lens = &frame->lens;
    tracer t;
    t.pixel = (double)((int64_t)2 << lens->spread);
    t.longest_ray = t.pixel * (lens->width + lens->height + RC_TILE_WIDTH) + (double)lens->focal;
    t.depth_scale = 1 / (double)((int64_t)1 << lens->point_shift);
    /* Rounded up, as all its uses need. */
    t.nearness_at_unit_z = (double)lens->focal * t.depth_scale * (1 + 0x1p-20);
    t.too_near = (1 - 0x1p-20f) / ((float)lens->near + 1);
    const rc_floats far = 1 / rc_each_float((float)RC_MAX(lens->far, 1));
    rc_canvas_clear(canvas, ((rc_ints)(far * (1 - 0x1p-20f)))[0]);
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES)
        *(rc_floats *)&t.most_nearness[i] = far * (1 + 0x1p-20f);

    rc_cover_tile(&(rc_coverer){stage, frame, canvas, &t}, tile,
                  (rc_cover_steps){find_planes, cover, z_behind});
    if (settle_doubts(stage, frame, tile, canvas))
        return;
    rc_trace_nearest(stage, frame, tile, canvas);
    const rc_members members = rc_tiles_members(&frame->tiles, tile);
    memcpy(canvas->shown, members.items, members.count * sizeof *members.items);
    canvas->shown_count = members.count;
}
