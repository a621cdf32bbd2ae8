/* Packet traversal. A packet's beam picks the children of a node that are worth a test of each ray.
 *
 * Taken alone, a packet would mispredict a branch at almost every step. So several go through the hierarchy
 * side by side, each with its own stack, in rounds. Each step of a round is a loop with no branch in it,
 * which lists the work for the next step. */
#include "core/engine/triangles/bvh/beam_simd.h"
#include "core/engine/triangles/bvh/packet_simd.h"

#include <math.h>

/* A round takes up to POPS nodes from each packet's stack, but only one from a stack that is already deep. */
enum { PACKETS = 16, POPS = 4, NEAREST_POPS = 2, SHALLOW = 4 * RC_BVH_WIDTH };
enum { STACK_SIZE = RC_BVH_STACK_SIZE + SHALLOW + (POPS + 1) * RC_BVH_WIDTH, MAX_VISITS = PACKETS * POPS };

typedef struct search {
    rc_packet packet;
    rc_floats scale[3], offset[3]; /* a ray meets a plane at the fraction plane * scale + offset */
    /* The nearest hit so far, and the range of fractions that it lies in. */
    rc_ints triangles;
    rc_floats least, limit;
    uint32_t lanes; /* the rays that are still searching */
    int depth;
} search;

/* One axis of the slab test. */
RC_INLINE void clip(rc_floats low, rc_floats high, rc_floats scale, rc_floats offset, rc_floats *enters,
                    rc_floats *leaves)
{
    const rc_floats a = rc_multiply_add(low, scale, offset), b = rc_multiply_add(high, scale, offset);
    *enters = rc_floats_max(*enters, rc_floats_min(a, b));
    *leaves = rc_floats_min(*leaves, rc_floats_max(a, b));
}

RC_INLINE void start(search *s, const rc_bvh_node *root, const rc_rays *rays, int first, uint32_t lanes)
{
    rc_packet_load(&s->packet, rays, first);
    rc_floats enters = {0}, leaves = rc_broadcast_float(1);
    for (int axis = 0; axis < 3; axis++) {
        s->scale[axis] = 1 / (s->packet.span[axis] + RC_BVH_MIN_SPAN);
        s->offset[axis] = -rc_to_floats(s->packet.from[axis]) * s->scale[axis];
        clip(rc_broadcast_float(root->box[axis][0]), rc_broadcast_float(root->box[axis][1]), s->scale[axis],
             s->offset[axis], &enters, &leaves);
    }
    s->lanes = lanes & rc_bits_above(leaves, enters);
    s->depth = s->lanes != 0;
    s->triangles = rc_broadcast((int32_t)RC_NO_INDEX);
    s->least = rc_broadcast_float(INFINITY);
    s->limit = leaves;
}

/* A bit for each ray that is still searching and enters the node. */
RC_INLINE uint32_t rays_entering(const search *s, const rc_bvh_node *node)
{
    rc_floats enters = {0}, leaves = s->limit;
    for (int axis = 0; axis < 3; axis++)
        clip(rc_broadcast_float(node->box[axis][0]), rc_broadcast_float(node->box[axis][1]), s->scale[axis],
             s->offset[axis], &enters, &leaves);
    return rc_bits_above(leaves, enters) & s->lanes;
}

/* A bit for each child that one ray enters. */
RC_INLINE uint32_t children_entered(const search *s, const rc_bvh_node *node, int lane)
{
    uint32_t entered = 0;
    for (int first = 0; first < RC_BVH_WIDTH; first += RC_LANES) {
        rc_floats enters = {0}, leaves = rc_broadcast_float(s->limit[lane]);
        for (int axis = 0; axis < 3; axis++)
            clip(*(const rc_floats *)&node->planes[axis][0][first],
                 *(const rc_floats *)&node->planes[axis][1][first], rc_broadcast_float(s->scale[axis][lane]),
                 rc_broadcast_float(s->offset[axis][lane]), &enters, &leaves);
        entered |= rc_bits_above(leaves, enters) << first;
    }
    return entered & ((1u << node->count) - 1);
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
    rc_packet_test test = rc_test_packet(&s->packet, t, lanes, s->limit);
    if (t->flags & RC_BVH_CULLED) {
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

typedef struct node_list {
    _Alignas(64) int32_t nodes[MAX_VISITS + RC_LANES], tags[MAX_VISITS + RC_LANES];
    int count;
} node_list;

typedef struct triangle_list {
    _Alignas(64) int32_t triangles[(MAX_VISITS + 1) * RC_BVH_WIDTH], tags[(MAX_VISITS + 1) * RC_BVH_WIDTH];
    int count;
} triangle_list;

typedef struct traversal {
    search searches[PACKETS];
    rc_beams beams[PACKETS / RC_LANES];
    _Alignas(64) float entries[MAX_VISITS][RC_BVH_WIDTH]; /* of the visits' beams */
    uint32_t children[MAX_VISITS];
    node_list visits;
    triangle_list tests;
    int32_t stacks[PACKETS][STACK_SIZE];
    int count;
} traversal;

/* A beam ends where its rays leave the scene. */
RC_INLINE void find_beams(traversal *t)
{
    for (int first = 0; first < t->count; first += RC_LANES)
        for (int axis = 0; axis < 3; axis++) {
            _Alignas(64) rc_floats rows[2][2][RC_LANES];
            for (int i = 0; i < RC_LANES; i++) {
                const search *s = &t->searches[RC_MIN(first + i, t->count - 1)];
                const rc_floats from = rc_to_floats(s->packet.from[axis]), far = rc_broadcast_float(0x1p60f);
                const rc_floats ends[2] = {from, rc_multiply_add(s->packet.span[axis], s->limit, from)};
                for (int end = 0; end < 2; end++) {
                    rows[end][0][i] = rc_floats_select(rc_mask_of(s->lanes), ends[end], far);
                    rows[end][1][i] = rc_floats_select(rc_mask_of(s->lanes), -ends[end], far);
                }
            }
            rc_beams_set(&t->beams[first / RC_LANES], axis,
                         &(rc_beam_sides){{rc_least_of_each(rows[0][0]), -rc_least_of_each(rows[0][1])},
                                          {rc_least_of_each(rows[1][0]), -rc_least_of_each(rows[1][1])}});
        }
}

/* False if all stacks are empty. */
RC_INLINE bool pop_nodes(traversal *t, int most)
{
    int count = 0;
    for (int packet = 0, packets = t->count; packet < packets; packet++) {
        search *s = &t->searches[packet];
        const int taken = RC_MIN(s->depth, s->depth < SHALLOW ? most : 1);
        s->depth -= taken;
        for (int i = 0; i < most; i++) {
            t->visits.nodes[count + i] = t->stacks[packet][s->depth + i];
            t->visits.tags[count + i] = packet << 16;
        }
        count += taken;
    }
    t->visits.count = count;
    return count > 0;
}

/* Keeps the visits whose node a ray enters. */
RC_INLINE void enter_nodes(const rc_bvh_node *nodes, traversal *t)
{
    node_list *visits = &t->visits;
    for (int i = 0, count = visits->count; i < count; i++)
        visits->tags[i] |=
            (int32_t)rays_entering(&t->searches[RC_TAG_PACKET(visits->tags[i])], &nodes[visits->nodes[i]]);
    visits->count = rc_drop_idle(visits->nodes, visits->tags, visits->count);
}

/* Scattered rays have a wide beam, but few of them reach any one node. Those are then tested one by one. */
RC_INLINE void pick_children(const rc_bvh_node *nodes, traversal *t)
{
    int32_t singles[(MAX_VISITS + 1) * RC_LANES]; /* visit * RC_LANES + lane */
    const int count = t->visits.count;
    for (int i = 0; i < count; i++) {
        const unsigned packet = (unsigned)RC_TAG_PACKET(t->visits.tags[i]);
        const rc_beam beam = rc_beam_in_lane(&t->beams[packet / RC_LANES], (int)(packet % RC_LANES));
        t->children[i] = rc_beam_touches(&beam, &nodes[t->visits.nodes[i]], t->entries[i]);
    }
    int single_count = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t lanes = RC_TAG_LANES(t->visits.tags[i]);
        const uint32_t scattered = -(uint32_t)(__builtin_popcount(lanes) * RC_BVH_WIDTH <
                                               __builtin_popcount(t->children[i]) * RC_LANES);
        t->children[i] &= ~scattered;
        single_count += rc_compress_store(singles + single_count, rc_mask_of(lanes & scattered),
                                          rc_lane_numbers() + i * RC_LANES);
    }
    for (int i = 0; i < single_count; i++) {
        const unsigned visit = (unsigned)singles[i] / RC_LANES;
        t->children[visit] |= children_entered(&t->searches[RC_TAG_PACKET(t->visits.tags[visit])],
                                               &nodes[t->visits.nodes[visit]], singles[i] & (RC_LANES - 1));
    }
}

/* The bit of the one of `children` with the least entry; 0 if there are none. */
RC_INLINE uint32_t nearest_child(const float entries[RC_BVH_WIDTH], uint32_t children)
{
    rc_floats least = rc_broadcast_float(INFINITY);
    for (int i = 0; i < RC_BVH_WIDTH; i += RC_LANES)
        least = rc_floats_select(rc_mask_of(children >> i),
                                 rc_floats_min(least, *(const rc_floats *)&entries[i]), least);
    least = rc_broadcast_float(rc_least_lane(least));
    for (int i = 0; i < RC_BVH_WIDTH; i += RC_LANES)
        children &= ~(rc_bits_above(*(const rc_floats *)&entries[i], least) << i);
    return children & -children;
}

/* Lists the children that are triangles, and stacks the nodes. In a search for the `nearest` hits, the
 * nearest node goes on top. */
RC_INLINE void push_children(const rc_bvh_node *nodes, traversal *t, bool nearest)
{
    uint32_t tops[MAX_VISITS];
    for (int i = 0; nearest && i < t->visits.count; i++)
        tops[i] =
            nearest_child(t->entries[i], t->children[i] & -(1u << nodes[t->visits.nodes[i]].triangle_count));
    int listed = 0;
    for (int i = 0, count = t->visits.count; i < count; i++) {
        const rc_bvh_node *node = &nodes[t->visits.nodes[i]];
        const int32_t tag = t->visits.tags[i];
        for (int at = 0; at < RC_BVH_WIDTH; at += RC_LANES)
            *(rc_ints *)&t->tests.tags[listed + at] = rc_broadcast(tag);
        listed += rc_list_triangles(node, t->children[i], t->tests.triangles + listed);
        const uint32_t top = nearest ? tops[i] : 0;
        int32_t *stack = t->stacks[RC_TAG_PACKET(tag)];
        int *depth = &t->searches[RC_TAG_PACKET(tag)].depth;
        const int end = *depth + rc_list_nodes(node, t->children[i] & ~top, stack + *depth);
        stack[end] = node->first_node + __builtin_ctz(top | 1u << RC_BVH_WIDTH) - node->triangle_count;
        *depth = end + (top != 0);
    }
    t->tests.count = listed;
}

/* Most triangles are ruled out by the first half of the test. */
RC_INLINE void test_triangles(const rc_bvh *bvh, traversal *t, bool nearest)
{
    const rc_bvh_triangle *triangles = bvh->triangles;
    for (int i = 0, count = t->tests.count; i < count; i++) {
        const int32_t tag = t->tests.tags[i];
        const search *s = &t->searches[RC_TAG_PACKET(tag)];
        t->tests.tags[i] =
            (tag & ~UINT16_MAX) | (int32_t)rc_test_packet(&s->packet, &triangles[t->tests.triangles[i]],
                                                          RC_TAG_LANES(tag), s->limit)
                                      .may_cross;
    }
    const int kept = rc_drop_idle(t->tests.triangles, t->tests.tags, t->tests.count);
    for (int i = 0; i < kept; i++) {
        const rc_bvh_triangle *triangle = &triangles[t->tests.triangles[i]];
        search *s = &t->searches[RC_TAG_PACKET(t->tests.tags[i])];
        const uint32_t lanes = RC_TAG_LANES(t->tests.tags[i]) & s->lanes;
        if (nearest) {
            choose_nearer(bvh, s, triangle, lanes);
        } else {
            s->lanes &= ~rc_packet_blocked(bvh, &s->packet, triangle, lanes);
            s->depth &= -(s->lanes != 0);
        }
    }
}

/* `results` are the nearest triangles, or else whether each ray is lit. */
RC_INLINE void trace_packets(const rc_bvh *bvh, const rc_rays *rays, int32_t results[], bool nearest)
{
    traversal t;
    for (int first = 0; first < rays->count; first += PACKETS * RC_LANES) {
        rc_ints *out = (rc_ints *)&results[first];
        uint32_t started[PACKETS];
        t.count = RC_MIN((rays->count - first + RC_LANES - 1) / RC_LANES, PACKETS);
        for (int i = 0, at = first; i < t.count; i++, at += RC_LANES) {
            const rc_mask wanted = nearest ? rc_greater(rc_broadcast(rays->count - at), rc_lane_numbers())
                                           : rc_greater(rc_broadcast(0), out[i]);
            start(&t.searches[i], bvh->nodes, rays, at, rc_mask_bits(wanted));
            started[i] = t.searches[i].lanes;
            memset(t.stacks[i], 0, POPS * sizeof *t.stacks[i]);
        }
        find_beams(&t);
        while (pop_nodes(&t, nearest ? NEAREST_POPS : POPS)) {
            enter_nodes(bvh->nodes, &t);
            pick_children(bvh->nodes, &t);
            push_children(bvh->nodes, &t, nearest);
            test_triangles(bvh, &t, nearest);
        }
        for (int i = 0; i < t.count; i++)
            out[i] = rc_select(rc_mask_of(nearest ? UINT16_MAX : started[i] & ~t.searches[i].lanes),
                               t.searches[i].triangles & -nearest, out[i]);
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
