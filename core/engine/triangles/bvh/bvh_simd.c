/* Packet traversal. A packet's beam picks the children of a node that are worth a test of each ray. */
#include "core/engine/triangles/bvh/beam_simd.h"
#include "core/engine/triangles/bvh/packet_simd.h"

#include <math.h>

typedef struct search {
    rc_packet packet;
    rc_floats scale[3], offset[3]; /* a ray meets a plane at the fraction plane * scale + offset */
    /* The nearest hit so far, and the range of fractions that it lies in. */
    rc_ints triangles;
    rc_floats least, limit;
    uint32_t lanes; /* the rays that are still searching */
} search;

RC_INLINE void start(search *s, const rc_rays *rays, int first, uint32_t lanes)
{
    rc_packet_load(&s->packet, rays, first);
    for (int axis = 0; axis < 3; axis++) {
        s->scale[axis] = 1 / (s->packet.span[axis] + RC_BVH_MIN_SPAN);
        s->offset[axis] = -rc_to_floats(s->packet.from[axis]) * s->scale[axis];
    }
    s->lanes = lanes;
    s->triangles = rc_broadcast((int32_t)RC_NO_INDEX);
    s->least = rc_broadcast_float(INFINITY);
    s->limit = rc_broadcast_float(1);
}

/* One axis of the slab test. */
RC_INLINE void clip(rc_floats low, rc_floats high, rc_floats scale, rc_floats offset, rc_floats *enters,
                    rc_floats *leaves)
{
    const rc_floats a = rc_multiply_add(low, scale, offset), b = rc_multiply_add(high, scale, offset);
    *enters = rc_floats_max(*enters, rc_floats_min(a, b));
    *leaves = rc_floats_min(*leaves, rc_floats_max(a, b));
}

/* A bit for each ray that enters the child. Gives where they do. */
RC_INLINE uint32_t rays_entering(const search *s, const rc_bvh_node *node, int child, rc_floats *entries)
{
    rc_floats enters = {0}, leaves = s->limit;
    for (int axis = 0; axis < 3; axis++)
        clip(rc_broadcast_float(node->planes[axis][0][child]),
             rc_broadcast_float(node->planes[axis][1][child]), s->scale[axis], s->offset[axis], &enters,
             &leaves);
    *entries = enters;
    return rc_bits_above(leaves, enters);
}

/* A bit for each child that one of the rays enters. */
RC_INLINE uint32_t children_entered(const search *s, const rc_bvh_node *node, uint32_t lanes)
{
    uint32_t entered = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        for (int first = 0; first < RC_BVH_WIDTH; first += RC_LANES) {
            rc_floats enters = {0}, leaves = rc_broadcast_float(s->limit[i]);
            for (int axis = 0; axis < 3; axis++)
                clip(*(const rc_floats *)&node->planes[axis][0][first],
                     *(const rc_floats *)&node->planes[axis][1][first], rc_broadcast_float(s->scale[axis][i]),
                     rc_broadcast_float(s->offset[axis][i]), &enters, &leaves);
            entered |= rc_bits_above(leaves, enters) << first;
        }
    }
    return entered;
}

uint32_t RC_WITH_ISA(rc_exactly_blocked)(const rc_bvh *bvh, const rc_rays *rays, int first, uint32_t triangle,
                                         uint32_t lanes)
{
    uint32_t blocked = 0;
    for (; lanes; lanes &= lanes - 1) {
        const rc_segment segment = rc_rays_segment(rays, first + __builtin_ctz(lanes));
        blocked |=
            rc_segment_intersects(bvh, &segment, triangle, false, &(rc_ray_hit){0}) ? lanes & -lanes : 0;
    }
    return blocked;
}

/* The exact test of the triangle against each ray's nearest so far. */
static __attribute__((noinline)) void choose_exactly(const rc_bvh *bvh, search *s, uint32_t triangle,
                                                     uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        const rc_segment segment = rc_rays_segment(s->packet.rays, s->packet.first + i);
        const uint32_t nearest = (uint32_t)s->triangles[i];
        rc_ray_hit hit, other;
        if (!rc_segment_intersects(bvh, &segment, triangle, true, &hit) ||
            (nearest != RC_NO_INDEX && rc_segment_intersects(bvh, &segment, nearest, true, &other) &&
             rc_ray_hit_precedes(&other, &hit)))
            continue;
        s->triangles[i] = (int32_t)triangle;
        s->least[i] = (float)hit.fraction * (0x1p-32f - 0x1p-52f);
        s->limit[i] = rc_fraction_above(hit.fraction);
    }
}

RC_INLINE void choose_nearer(const rc_bvh *bvh, search *s, const rc_bvh_triangle *t, uint32_t lanes)
{
    rc_packet_test test;
    if (!rc_packet_may_hit(&s->packet, t, lanes, s->limit, &test))
        return;
    if (t->culled) {
        test.may_hit &= ~test.from_behind;
        test.hits &= ~test.from_behind;
    }
    rc_packet_skip_holes(bvh, t, &test);
    /* Fractions are floored to 32 bits, so two that differ by less may tie. */
    const rc_floats least = (test.volume - test.volume_error) / (test.sum + test.error) - 0x1p-31f,
                    most = (test.volume + test.volume_error) / (test.sum - test.error) + 0x1p-31f;
    const uint32_t nearer = test.hits & rc_bits_above(s->least, most);
    s->triangles = rc_select(rc_mask_of(nearer), rc_broadcast((int32_t)t->index), s->triangles);
    s->least = rc_floats_select(rc_mask_of(nearer), least, s->least);
    s->limit = rc_floats_select(rc_mask_of(nearer), most, s->limit);
    if (test.may_hit & ~nearer)
        choose_exactly(bvh, s, t->index, test.may_hit & ~nearer);
}

typedef struct visit {
    const rc_bvh_node *node;
    uint32_t lanes;
    float order;
} visit;

/* Visits the nearer children first if it is after the `nearest` hits. */
RC_INLINE void traverse(const rc_bvh *bvh, search *s, const rc_beam *beam, bool nearest)
{
    visit stack[RC_BVH_STACK_SIZE + 1];
    _Alignas(64) rc_floats entries[RC_BVH_STACK_SIZE + 1];
    stack[0] = (visit){bvh->root, s->lanes, 0};
    entries[0] = (rc_floats){0};
    for (int depth = 1; depth > 0 && s->lanes;) {
        const rc_bvh_node *node = stack[--depth].node;
        uint32_t lanes = stack[depth].lanes & (nearest ? rc_bits_above(s->limit, entries[depth]) : s->lanes);
        if (!lanes)
            continue;
        _Alignas(64) float orders[RC_BVH_WIDTH];
        uint32_t children = rc_beam_touches(beam, node, orders);
        /* Scattered rays have a wide beam, but few of them reach any one node. */
        if (__builtin_popcount(lanes) * RC_BVH_WIDTH < __builtin_popcount(children) * RC_LANES)
            children &= children_entered(s, node, lanes);
        for (uint32_t left = children & ((1u << node->triangle_count) - 1); left; left &= left - 1) {
            const rc_bvh_triangle *t = &node->triangles[__builtin_ctz(left)];
            if (nearest)
                choose_nearer(bvh, s, t, lanes);
            else
                lanes &= s->lanes &= ~rc_packet_blocked(bvh, &s->packet, t, lanes);
        }
        const int bottom = depth;
        for (uint32_t left = children >> node->triangle_count; left; left &= left - 1) {
            const int child = __builtin_ctz(left) + node->triangle_count;
            rc_floats enters;
            const visit next = {&node->nodes[__builtin_ctz(left)],
                                lanes & rays_entering(s, node, child, &enters), orders[child]};
            int at = depth;
            for (; nearest && next.lanes && at > bottom && stack[at - 1].order < next.order; at--) {
                stack[at] = stack[at - 1];
                entries[at] = entries[at - 1];
            }
            stack[at] = next;
            if (nearest)
                entries[at] = enters;
            depth += next.lanes != 0;
        }
    }
}

/* Of `count` packets from the ray `first` on. */
RC_INLINE void find_beams(const rc_rays *rays, int first, int count, const uint32_t lanes[RC_LANES],
                          rc_beams *out)
{
    for (int axis = 0; axis < 3; axis++) {
        _Alignas(64) rc_floats rows[2][2][RC_LANES];
        for (int i = 0; i < RC_LANES; i++) {
            const int at = first + RC_MIN(i, count - 1) * RC_LANES;
            const rc_floats from = rc_to_floats(*(const rc_ints *)&rays->from[axis][at]),
                            far = rc_broadcast_float(0x1p60f);
            const rc_floats ends[2] = {from, from + rc_rays_spans(rays, at, axis)};
            for (int end = 0; end < 2; end++) {
                rows[end][0][i] = rc_floats_select(rc_mask_of(lanes[i]), ends[end], far);
                rows[end][1][i] = rc_floats_select(rc_mask_of(lanes[i]), -ends[end], far);
            }
        }
        rc_beams_set(out, axis,
                     &(rc_beam_sides){{rc_least_of_each(rows[0][0]), -rc_least_of_each(rows[0][1])},
                                      {rc_least_of_each(rows[1][0]), -rc_least_of_each(rows[1][1])}});
    }
}

/* `results` are the nearest triangles, or else whether each ray is lit. */
RC_INLINE void trace_packets(const rc_bvh *bvh, const rc_rays *stream, int32_t results[], bool nearest)
{
    const rc_rays rays = *stream;
    for (int first = 0; first < rays.count; first += RC_LANES * RC_LANES) {
        const int count = RC_MIN((rays.count - first + RC_LANES - 1) / RC_LANES, RC_LANES);
        rc_ints *out = (rc_ints *)&results[first];
        uint32_t lanes[RC_LANES] = {0};
        for (int i = 0; i < count; i++)
            lanes[i] = rc_mask_bits(
                nearest ? rc_greater(rc_broadcast(rays.count - first - i * RC_LANES), rc_lane_numbers())
                        : rc_greater(rc_broadcast(0), out[i]));
        rc_beams beams;
        find_beams(&rays, first, count, lanes, &beams);
        for (int i = 0; i < count; i++) {
            if (!lanes[i])
                continue;
            search s;
            start(&s, &rays, first + i * RC_LANES, lanes[i]);
            s.packet.rays = stream;
            const rc_beam beam = rc_beam_in_lane(&beams, i);
            traverse(bvh, &s, &beam, nearest);
            out[i] = nearest ? s.triangles : rc_select(rc_mask_of(s.lanes), out[i], rc_broadcast(0));
        }
    }
}

void RC_WITH_ISA(rc_bvh_find_nearest)(const rc_bvh *bvh, const rc_rays *rays, uint32_t triangles[])
{
    trace_packets(bvh, rays, (int32_t *)triangles, true);
}

void RC_WITH_ISA(rc_trace_shadow_packets)(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[])
{
    trace_packets(bvh, rays, lit, false);
}
