/* Rays to one light share an end, or are parallel, so seen from the light each is a point. One beam collects
 * the triangles that may shadow a whole stream. They are projected as the light sees them, and a packet is
 * then tested only against those that cover one of its points. */
#include "core/engine/triangles/bvh/beam_simd.h"
#include "core/engine/triangles/bvh/packet_simd.h"
#include "core/engine/triangles/bvh/projection_simd.h"

enum { BLOCKERS_PER_RAY = 2, BLOCKERS_AT_ONCE = 64, MAX_PAIRS = BLOCKERS_AT_ONCE * RC_MAX_PACKETS };

#define FLOATS(array, i) (*(rc_floats *)&(array)[i])
#define INTS(array, i) (*(rc_ints *)&(array)[i])

/* A box around the starts of the lit rays. False if there are none. */
RC_INLINE bool find_bounds(const rc_rays *rays, const int32_t lit[], float bounds[3][2])
{
    const rc_ints none = rc_broadcast(1 << 30);
    rc_ints low[3] = {none, none, none}, high[3] = {-none, -none, -none};
    for (int i = 0; i < rays->count; i += RC_LANES) {
        const rc_mask wanted = rc_greater(rc_broadcast(0), INTS(lit, i));
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = rc_select(wanted, rc_min(low[axis], INTS(rays->from[axis], i)), low[axis]);
            high[axis] = rc_select(wanted, rc_max(high[axis], INTS(rays->from[axis], i)), high[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds[axis][0] = rc_least_lane(rc_to_floats(low[axis]));
        bounds[axis][1] = -rc_least_lane(rc_to_floats(-high[axis]));
    }
    return bounds[0][0] <= bounds[0][1];
}

/* False if there are more than `most`. The search goes level by level, so that no step waits for the one
 * before. */
RC_INLINE bool collect(const rc_bvh *bvh, const rc_rays *rays, float bounds[3][2], int most, rc_blockers *out)
{
    rc_beams beams;
    for (int axis = 0; axis < 3; axis++) {
        rc_beam_sides sides;
        for (int i = 0; i < 2; i++) {
            sides.start[i] = rc_broadcast_float(bounds[axis][i]);
            sides.end[i] = (rays->factor ? (rc_floats){0} : sides.start[i]) + (float)rays->shared.axis[axis];
        }
        rc_beams_set(&beams, axis, &sides);
    }
    const rc_beam beam = rc_beam_in_lane(&beams, 0);
    int32_t queue[RC_BLOCKERS_CAPACITY];
    uint32_t children[RC_BLOCKERS_CAPACITY];
    queue[0] = 0;
    int count = 0;
    for (int first = 0, queued = 1; first < queued;) {
        const int end = queued;
        for (int i = first; i < end; i++) {
            float entries[RC_BVH_WIDTH];
            children[i] = rc_beam_touches(&beam, &bvh->nodes[queue[i]], entries);
        }
        for (; first < end; first++) {
            const rc_bvh_node *node = &bvh->nodes[queue[first]];
            count += rc_list_triangles(node, children[first], out->places + count);
            queued += rc_list_nodes(node, children[first], queue + queued);
            if (count > most || queued > most / 4 + RC_BVH_WIDTH)
                return false;
        }
    }
    out->count = count;
    return true;
}

/* Whether the triangle is square to an axis, with all rays on one side. Its padded box cannot tell. */
static bool is_clear_of(const rc_bvh_triangle *t, const rc_rays *rays, float bounds[3][2])
{
    for (int axis = 0; axis < 3; axis++) {
        if (t->to_second[axis] != 0 || t->to_third[axis] != 0)
            continue;
        const int64_t level = t->corner[axis], climb = rays->shared.axis[axis] + rays->factor * level;
        return ((int64_t)bounds[axis][0] - RC_BOUNDS_ERROR > level && climb >= 0) ||
               ((int64_t)bounds[axis][1] + RC_BOUNDS_ERROR < level && climb <= 0);
    }
    return false;
}

/* In the open, the only blockers are those of the floor or wall that the rays start from. */
RC_INLINE bool all_are_clear(const rc_bvh *bvh, const rc_rays *rays, float bounds[3][2],
                             const rc_blockers *all)
{
    for (int i = 0; i < all->count; i++)
        if (!is_clear_of(&bvh->triangles[all->places[i]], rays, bounds))
            return false;
    return true;
}

/* Work for the packets: the blockers whose bounds overlap theirs. */
typedef struct pairs {
    _Alignas(64) int32_t blockers[MAX_PAIRS + RC_LANES], tags[MAX_PAIRS + RC_LANES];
    int count;
} pairs;

/* For the blockers from `first` up to `end`. */
RC_INLINE void find_pairs(const rc_blockers *all, int first, int end, const rc_projected_rays *seen,
                          int packets, pairs *out)
{
    int count = 0;
    for (int packet = 0; packet < packets; packet += RC_LANES) {
        const rc_ints numbers = rc_lane_numbers() + packet;
        uint32_t overlapping[BLOCKERS_AT_ONCE];
        for (int i = first; i < end; i++) {
            rc_mask overlaps = rc_greater(rc_broadcast(packets), numbers);
            for (int axis = 0; axis < 2; axis++)
                overlaps &= rc_floats_greater(FLOATS(seen->bounds[axis][1], packet),
                                              rc_broadcast_float(all->bounds[axis][0][i])) &
                            rc_floats_greater(rc_broadcast_float(all->bounds[axis][1][i]),
                                              FLOATS(seen->bounds[axis][0], packet));
            overlapping[i - first] = rc_mask_bits(overlaps);
        }
        for (int i = first; i < end; i++) {
            INTS(out->blockers, count) = rc_broadcast(i);
            count += rc_compress_store(out->tags + count, rc_mask_of(overlapping[i - first]), numbers << 16);
        }
    }
    out->count = count;
}

/* Takes out of `lit` the rays that are surely blocked, and leaves in each tag those that may be. */
RC_INLINE void cover_points(const rc_blockers *all, const rc_projected_rays *seen,
                            const uint32_t *origin_triangles, pairs *work, uint32_t lit[])
{
    for (int i = 0, count = work->count; i < count; i++) {
        const int32_t at = work->blockers[i], packet = RC_TAG_PACKET(work->tags[i]);
        rc_floats values[3];
        for (int edge = 0; edge < 3; edge++)
            values[edge] = rc_multiply_add(
                seen->points[0][packet], rc_broadcast_float(all->edges[edge][0][at]),
                rc_multiply_add(seen->points[1][packet], rc_broadcast_float(all->edges[edge][1][at]),
                                rc_broadcast_float(all->edges[edge][2][at])));
        const rc_floats inside = rc_floats_min(rc_floats_min(values[0], values[1]), values[2]);
        const rc_mask others =
            (rc_mask)~rc_equal(INTS(origin_triangles, packet * RC_LANES), rc_broadcast(all->indices[at]));
        lit[packet] &= ~rc_mask_bits(others & rc_floats_greater(inside, rc_broadcast_float(all->solid[at])));
        work->tags[i] |=
            (int32_t)(lit[packet] & rc_mask_bits(others & rc_floats_greater(inside, (rc_floats){0})));
    }
}

/* The full test, for the pairs that the projection leaves open. */
RC_INLINE void test_pairs(const rc_bvh *bvh, const rc_rays *rays, const rc_blockers *all, pairs *work,
                          uint32_t lit[])
{
    const int count = rc_drop_idle(work->blockers, work->tags, work->count);
    for (int i = 0; i < count; i++) {
        const int number = RC_TAG_PACKET(work->tags[i]);
        const uint32_t lanes = lit[number] & RC_TAG_LANES(work->tags[i]);
        if (!lanes)
            continue;
        rc_packet packet;
        rc_packet_load(&packet, rays, number * RC_LANES);
        lit[number] &=
            ~rc_packet_blocked(bvh, &packet, &bvh->triangles[all->places[work->blockers[i]]], lanes);
    }
}

void RC_WITH_ISA(rc_bvh_find_shadows)(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[])
{
    float bounds[3][2];
    rc_light_projection view;
    rc_blockers all;
    if (!find_bounds(rays, lit, bounds))
        return;
    if (!RC_WITH_ISA(rc_find_projection)(rays, bounds, &view) ||
        !collect(bvh, rays, bounds, RC_MIN(rays->count * BLOCKERS_PER_RAY, RC_MAX_BLOCKERS), &all)) {
        RC_WITH_ISA(rc_trace_shadow_packets)(bvh, rays, lit);
        return;
    }
    if (all_are_clear(bvh, rays, bounds, &all))
        return;
    rc_projected_rays seen;
    for (int i = 0; i < all.count; i++)
        __builtin_prefetch(&bvh->triangles[all.places[i]]);
    RC_WITH_ISA(rc_project_rays)(&view, rays, lit, &seen);
    RC_WITH_ISA(rc_project_blockers)(bvh, &view, &all);
    const int packets = (rays->count + RC_LANES - 1) / RC_LANES;
    uint32_t lanes[RC_MAX_PACKETS];
    for (int packet = 0; packet < packets; packet++)
        lanes[packet] = rc_mask_bits(rc_greater(rc_broadcast(0), INTS(lit, packet * RC_LANES)));
    for (int first = 0; first < all.count; first += BLOCKERS_AT_ONCE) {
        pairs work;
        find_pairs(&all, first, RC_MIN(first + BLOCKERS_AT_ONCE, all.count), &seen, packets, &work);
        cover_points(&all, &seen, rays->origin_triangles, &work, lanes);
        test_pairs(bvh, rays, &all, &work, lanes);
    }
    for (int packet = 0; packet < packets; packet++)
        INTS(lit, packet * RC_LANES) =
            rc_select(rc_mask_of(lanes[packet]), rc_broadcast(-1), rc_broadcast(0));
}
