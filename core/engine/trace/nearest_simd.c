/* The exact edge functions have 96 bits, too many for a SIMD lane. Floats stand in for them, each with a
 * bound on its error. They decide a pixel only when the exact numbers must agree; the few other pixels fall
 * back to the scalar code. */
#include "core/engine/trace/nearest.h"
#include "core/engine/trace/planes_simd.h"
#include "core/engine/triangles/texturing/cutout_simd.h"

#define UNCERTAIN (RC_NO_INDEX - 1)

enum { MAX_FALLBACK_PIXELS = 48 };

/* Loops over a small triangle's stamps would spend their time on mispredicted branches. So a group's small
 * triangles make one list of stamps, each as its index in the buffer, its place among its triangle's, and its
 * triangle's slot. */
enum { MAX_LISTED_COLUMNS = 6, MAX_LISTED_ROWS = 24 / RC_STAMP_HEIGHT };
enum { INDEX_SHIFT = 16, PLACE_SHIFT = 8 };

/* A pixel's inverse depth is an interval: the visibility buffer has its lower end, and this the upper.
 * Positive floats compare as their bits do. */
typedef struct tracer {
    _Alignas(64) int32_t max_inverse_depth[RC_TILE_PIXELS];
    rc_planes planes;
    struct {
        rc_floats x, y; /* of its pixels, counted in stamps */
    } places[MAX_LISTED_COLUMNS * MAX_LISTED_ROWS];
    float depth_of_unit_z;
} tracer;

/* Sets up the slots from `first` on. Returns a bit for each triangle that may touch its stamps. */
RC_INLINE uint32_t set_up(const rc_visibility_pass *pass, const rc_triangle_group *group, int first)
{
    rc_planes *planes = &((tracer *)pass->engine)->planes;
    const rc_projected_vertex *vertices = pass->frame->tiles.vertices;
    for (int i = 0; i < 3; i++) {
        rc_ints words[4];
        rc_gather_word_rows(vertices, sizeof *vertices, RC_SLOTS(group->positions[i], first), words);
        for (int axis = 0; axis < 3; axis++)
            RC_SLOTS(planes->corners[i][axis], first) = words[axis];
    }
    const rc_ints left = RC_SLOTS(planes->left, first) = RC_SLOTS(group->left, first) & -RC_STAMP_WIDTH,
                  top = RC_SLOTS(planes->top, first) = RC_SLOTS(group->top, first) & -RC_STAMP_HEIGHT;
    RC_SLOTS(planes->columns, first) =
        (rc_ints)((rc_uints)(RC_SLOTS(group->right, first) - left) / RC_STAMP_WIDTH) + 1;
    RC_SLOTS(planes->rows, first) =
        (rc_ints)((rc_uints)(RC_SLOTS(group->bottom, first) - top) / RC_STAMP_HEIGHT) + 1;
    return RC_WITH_ISA(rc_find_planes)(&pass->frame->camera, planes, first) << first;
}

/* What each stamp of a triangle needs of it. */
typedef struct stamp_constants {
    float margin, surely_inside;
    uint32_t triangle, label;
} stamp_constants;

RC_INLINE stamp_constants constants_of(const rc_planes *planes, const rc_triangle_group *group, size_t slot)
{
    return (stamp_constants){planes->margin[slot], planes->surely_inside[slot], group->triangles[slot],
                             group->labels[slot]};
}

RC_INLINE rc_floats least_edge(const rc_floats at[RC_PLANES])
{
    return rc_floats_min(rc_floats_min(at[0], at[1]), at[2]);
}

/* `at` are the planes' values at the stamp of index `i`. `cutout` is NULL for a triangle with no holes. */
RC_INLINE rc_mask draw_stamp(tracer *t, rc_visibility_buffer *visibility, stamp_constants own, size_t i,
                             const rc_floats at[RC_PLANES], const rc_cutout_planes *cutout)
{
    const rc_ints least = RC_SLOTS(visibility->inverse_depth, i), most = RC_SLOTS(t->max_inverse_depth, i);
    const rc_floats inside = least_edge(at);
    const rc_ints low = (rc_ints)(at[RC_INVERSE_DEPTH] - own.margin),
                  high = (rc_ints)(at[RC_INVERSE_DEPTH] + own.margin);
    rc_mask may_win = rc_floats_greater(inside, rc_broadcast_float(-1)) & rc_greater(high, least);
    rc_mask wins = rc_floats_greater(inside, rc_broadcast_float(own.surely_inside)) & rc_greater(low, most);
    if (cutout && rc_mask_bits(may_win)) {
        may_win = RC_WITH_ISA(rc_solid_pixels)(cutout, (int)i, may_win);
        wins &= may_win;
    }
    rc_store_where(&visibility->triangles[i], may_win,
                   rc_select(wins, rc_broadcast((int32_t)own.triangle), rc_broadcast((int32_t)UNCERTAIN)));
    rc_store_where(&visibility->labels[i], wins, rc_broadcast((int32_t)own.label));
    RC_SLOTS(visibility->inverse_depth, i) = rc_select(wins, low, least);
    RC_SLOTS(t->max_inverse_depth, i) = rc_select(may_win, rc_max(high, most), most);
    return wins;
}

RC_INLINE int largest_of(rc_mask chosen, rc_ints values)
{
    return (int)-rc_least_lane(rc_to_floats(rc_select(chosen, -values, rc_broadcast(0))));
}

/* Lists the stamps of the chosen slots from `first` on, but for those that are wholly outside an edge.
 * Returns how many. */
RC_INLINE int list_stamps(const rc_planes *p, int first, rc_mask chosen, int32_t *out)
{
    const rc_ints columns = RC_SLOTS(p->columns, first), rows = RC_SLOTS(p->rows, first);
    const rc_floats zero = {0};
    rc_floats tops[3], across[3], down[3];
    for (int i = 0; i < 3; i++) {
        across[i] = (rc_floats)RC_SLOTS(p->across[i], first);
        down[i] = (rc_floats)RC_SLOTS(p->down[i], first);
        /* At the stamp's pixel that is farthest inside. */
        tops[i] = (rc_floats)RC_SLOTS(p->value[i], first) +
                  rc_floats_max(across[i], zero) * (1 - 1.0f / RC_STAMP_WIDTH) +
                  rc_floats_max(down[i], zero) * (1 - 1.0f / RC_STAMP_HEIGHT);
    }
    rc_ints stamps = RC_VISIBILITY_INDEX(RC_SLOTS(p->left, first), RC_SLOTS(p->top, first)) << INDEX_SHIFT |
                     (rc_lane_numbers() + first);
    const int most_columns = largest_of(chosen, columns), most_rows = largest_of(chosen, rows);
    int count = 0;
    for (int column = 0; column < most_columns; column++) {
        const rc_mask in_column = chosen & rc_greater(columns, rc_broadcast(column));
        rc_floats a = tops[0], b = tops[1], c = tops[2];
        for (int row = 0; row < most_rows; row++, a += down[0], b += down[1], c += down[2])
            count += rc_compress_store(
                out + count,
                in_column & rc_greater(rows, rc_broadcast(row)) &
                    rc_floats_greater(rc_floats_min(rc_floats_min(a, b), c), rc_broadcast_float(-1)),
                stamps + row * (RC_LANES << INDEX_SHIFT | 1 << PLACE_SHIFT));
        for (int i = 0; i < 3; i++)
            tops[i] += across[i];
        stamps += RC_STAMP_COLUMN_PIXELS << INDEX_SHIFT | MAX_LISTED_ROWS << PLACE_SHIFT;
    }
    return count;
}

/* Returns a bit for each slot that won a pixel. */
RC_INLINE uint32_t draw_listed(const rc_visibility_pass *pass, const rc_triangle_group *group,
                               const int32_t *stamps, int count)
{
    tracer *t = pass->engine;
    rc_visibility_buffer *visibility = pass->visibility;
    const rc_planes *p = &t->planes;
    uint32_t won = 0;
    for (const int32_t *next = stamps; next < stamps + count; next++) {
        const size_t stamp = (uint32_t)*next, slot = (uint8_t)stamp, place = (uint8_t)(stamp >> PLACE_SHIFT);
        const rc_floats x = t->places[place].x, y = t->places[place].y;
        rc_floats at[RC_PLANES];
#pragma GCC unroll 4
        for (int i = 0; i < RC_PLANES; i++)
            at[i] = rc_multiply_add(y, rc_broadcast_float(p->down[i][slot]),
                                    rc_multiply_add(x, rc_broadcast_float(p->across[i][slot]),
                                                    rc_broadcast_float(p->value[i][slot])));
        won |= (uint32_t)(rc_mask_bits(draw_stamp(t, visibility, constants_of(p, group, slot),
                                                  stamp >> INDEX_SHIFT, at, NULL)) != 0)
               << slot;
    }
    return won;
}

/* Draws all the stamps of one triangle. True if it won a pixel. */
RC_INLINE bool draw_stamps(const rc_visibility_pass *pass, const rc_triangle_group *group, int slot,
                           const rc_cutout_planes *cutout)
{
    tracer *t = pass->engine;
    rc_visibility_buffer *visibility = pass->visibility;
    const rc_planes *p = &t->planes;
    const rc_stamps stamps = rc_stamps_over(rc_group_area(group, slot));
    rc_floats tops[RC_PLANES], across[RC_PLANES], down[RC_PLANES];
    for (int i = 0; i < RC_PLANES; i++) {
        across[i] = rc_broadcast_float(p->across[i][slot]);
        down[i] = rc_broadcast_float(p->down[i][slot]);
        tops[i] = p->value[i][slot] + (t->places->x * across[i] + t->places->y * down[i]);
    }
    const stamp_constants own = constants_of(p, group, (size_t)slot);
    rc_mask won = {0};
    for (int column = 0; column < stamps.columns; column++) {
        rc_floats at[RC_PLANES] = {tops[0], tops[1], tops[2], tops[3]};
        int i = stamps.first + column * RC_STAMP_COLUMN_PIXELS;
        for (const int end = i + stamps.rows * RC_LANES; i < end; i += RC_LANES) {
            if (rc_bits_above(least_edge(at), rc_broadcast_float(-1)))
                won |= draw_stamp(t, visibility, own, (size_t)i, at, cutout);
            for (int plane = 0; plane < RC_PLANES; plane++)
                at[plane] += down[plane];
        }
        for (int plane = 0; plane < RC_PLANES; plane++)
            tops[plane] += across[plane];
    }
    return rc_mask_bits(won) != 0;
}

static __attribute__((noinline)) bool draw_large_or_cutout(const rc_visibility_pass *pass,
                                                           const rc_triangle_group *group, int slot)
{
    if (!rc_has_holes(pass->prepared, group->primitives[slot]))
        return draw_stamps(pass, group, slot, NULL);
    const tracer *t = pass->engine;
    const rc_rect corner = {.left = (int16_t)t->planes.left[slot], .top = (int16_t)t->planes.top[slot]};
    rc_cutout_planes cutout;
    RC_WITH_ISA(rc_find_cutout_planes)(pass->prepared, pass->frame, group->triangles[slot], corner, &cutout);
    return draw_stamps(pass, group, slot, &cutout);
}

static inline uint32_t draw_group(const rc_visibility_pass *pass, const rc_triangle_group *group)
{
    const rc_planes *planes = &((const tracer *)pass->engine)->planes;
    const rc_geometry *geometry = &pass->prepared->geometry;
    uint32_t drawn = 0, small = 0;
    for (int first = 0; first < group->count; first += RC_LANES) {
        drawn |= set_up(pass, group, first);
        small |=
            rc_mask_bits(rc_greater(rc_broadcast(MAX_LISTED_COLUMNS + 1), RC_SLOTS(planes->columns, first)) &
                         rc_greater(rc_broadcast(MAX_LISTED_ROWS + 1), RC_SLOTS(planes->rows, first)))
            << first;
    }
    drawn &= UINT32_MAX >> (32 - group->count);
    for (int slot = 0; geometry->culls && slot < group->count; slot++)
        drawn &= ~((uint32_t)(planes->side[slot] < 0 && rc_geometry_culls(geometry, group->triangles[slot]))
                   << slot);
    for (int slot = 0; pass->prepared->cutouts.holes && slot < group->count; slot++)
        small &= ~((uint32_t)rc_has_holes(pass->prepared, group->primitives[slot]) << slot);

    int32_t stamps[RC_SETUP_GROUP * MAX_LISTED_COLUMNS * MAX_LISTED_ROWS + RC_LANES];
    int count = 0;
    for (int first = 0; first < group->count; first += RC_LANES)
        count += list_stamps(planes, first, rc_mask_of((drawn & small) >> first), stamps + count);
    uint32_t won = draw_listed(pass, group, stamps, count);
    for (uint32_t left = drawn & ~small; left; left &= left - 1)
        won |= (uint32_t)draw_large_or_cutout(pass, group, __builtin_ctz(left)) << __builtin_ctz(left);
    return won;
}

/* The margin is more than rounding down can take from a depth. */
static inline rc_mask is_behind(const rc_visibility_pass *pass, rc_ints z, rc_ints inverse_depth)
{
    const tracer *t = pass->engine;
    return rc_floats_greater((rc_to_floats(z) * t->depth_of_unit_z - 4) * (rc_floats)inverse_depth,
                             rc_broadcast_float(1));
}

static void add_visible(rc_visibility_buffer *visibility, uint32_t label)
{
    size_t low = 0, high = visibility->visible_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (visibility->visible[middle] == label)
            return;
        if (visibility->visible[middle] < label)
            low = middle + 1;
        else
            high = middle;
    }
    memmove(&visibility->visible[low + 1], &visibility->visible[low],
            (visibility->visible_count++ - low) * sizeof label);
    visibility->visible[low] = label;
}

/* Traces the uncertain pixels with the scalar code. False if there are so many that it is quicker to do the
 * whole tile. */
static bool resolve_uncertain_pixels(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                     int tile, rc_visibility_buffer *visibility)
{
    int32_t uncertain[MAX_FALLBACK_PIXELS + RC_LANES];
    int count = 0;
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES) {
        const rc_mask marked =
            rc_equal(*(rc_ints *)&visibility->triangles[i], rc_broadcast((int32_t)UNCERTAIN));
        if (rc_mask_bits(marked) && (count += rc_compress_store(uncertain + count, marked,
                                                                rc_lane_numbers() + i)) > MAX_FALLBACK_PIXELS)
            return false;
    }
    const rc_rect rect = rc_tile_rect(&frame->camera, tile);
    for (const int32_t *at = uncertain; at < uncertain + count; at++) {
        const uint32_t label = visibility->labels[*at] = rc_trace_pixel(
            prepared, frame, tile, rect.left + RC_VISIBILITY_X(*at), rect.top + RC_VISIBILITY_Y(*at));
        visibility->triangles[*at] =
            label == RC_NO_INDEX ? label
                                 : prepared->geometry.primitives[visibility->bin.items[label]].triangle;
        if (label != RC_NO_INDEX)
            add_visible(visibility, label);
    }
    return true;
}

RC_FLATTEN void RC_WITH_ISA(rc_trace_nearest)(const rc_prepared_scene *prepared,
                                              const rc_prepared_frame *frame, int tile,
                                              rc_visibility_buffer *visibility)
{
    const rc_pinhole_camera *camera = &frame->camera;
    tracer t;
    t.depth_of_unit_z = (float)(1 / rc_inverse_depth_at_unit_z(camera));
    for (int i = 0; i < MAX_LISTED_COLUMNS * MAX_LISTED_ROWS; i++) {
        t.places[i].x =
            rc_to_floats(RC_VISIBILITY_X(rc_lane_numbers()) + i / MAX_LISTED_ROWS * RC_STAMP_WIDTH) /
            RC_STAMP_WIDTH;
        t.places[i].y =
            rc_to_floats(RC_VISIBILITY_Y(rc_lane_numbers()) + i % MAX_LISTED_ROWS * RC_STAMP_HEIGHT) /
            RC_STAMP_HEIGHT;
    }
    const rc_floats far = 1 / rc_broadcast_float((float)RC_MAX(camera->far, 1));
    rc_visibility_clear(visibility, ((rc_ints)(far * (1 - 0x1p-20f)))[0]);
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES)
        *(rc_floats *)&t.max_inverse_depth[i] = far * (1 + 0x1p-20f);

    rc_visibility_draw_tile(&(rc_visibility_pass){prepared, frame, visibility, &t}, tile,
                            (rc_visibility_steps){draw_group, is_behind});
    if (resolve_uncertain_pixels(prepared, frame, tile, visibility))
        return;
    rc_trace_nearest(prepared, frame, tile, visibility);
    for (uint32_t label = 0; label < visibility->bin.count; label++)
        visibility->visible[visibility->visible_count++] = label;
}
