/* Packet traversal: takes a SIMD vector of rays through the hierarchy together. Floats rule out the triangles
 * that a ray misses by more than their error; the exact test decides the others. */
#include "core/base/simd.h"
#include "core/engine/triangles/bvh/bvh.h"
#include "core/engine/triangles/texturing/cutout_simd.h"

typedef struct packet {
    const rc_segment *segments;
    rc_ints from[3], origin_triangle;
    rc_floats start[3], span[3], inverse[3], length;
    rc_floats limit; /* the fraction of the span that is left to search; negative when none is */
} packet;

RC_INLINE void load(packet *p, const rc_segment *segments, uint32_t active)
{
    *p = (packet){.segments = segments};
    /* An inactive lane repeats an active one, and has nothing to search. */
    for (int i = 0; i < RC_LANES; i++) {
        const rc_segment *segment = &segments[active >> i & 1 ? i : __builtin_ctz(active)];
        for (int axis = 0; axis < 3; axis++) {
            p->from[axis][i] = (int32_t)segment->from.axis[axis];
            p->span[axis][i] = (float)segment->span.axis[axis];
        }
        p->origin_triangle[i] = (int32_t)segment->origin_triangle;
        p->limit[i] = active >> i & 1 ? 1 : -1;
    }
    for (int axis = 0; axis < 3; axis++) {
        p->start[axis] = rc_to_floats(p->from[axis]);
        p->inverse[axis] = 1 / (p->span[axis] + RC_BVH_MIN_SPAN);
    }
    p->length = rc_floats_abs(p->span[0]) + rc_floats_abs(p->span[1]) + rc_floats_abs(p->span[2]);
}

/* The slab test. Returns a bit for each segment that enters the box, and gives where they do. */
RC_INLINE uint32_t entering(const packet *p, const rc_bvh_node *node, rc_floats *entries)
{
    rc_floats enters = {0}, leaves = p->limit;
    for (int axis = 0; axis < 3; axis++) {
        const rc_floats a = (node->low[axis] - p->start[axis]) * p->inverse[axis],
                        b = (node->high[axis] - p->start[axis]) * p->inverse[axis];
        enters = rc_floats_max(enters, rc_floats_min(a, b));
        leaves = rc_floats_min(leaves, rc_floats_max(a, b));
    }
    *entries = enters;
    return rc_mask_bits(rc_floats_greater(leaves, enters));
}

typedef struct triangle_test {
    uint32_t may_hit, hits;
    rc_floats second, third, sum, error; /* barycentric coordinates, before they are divided by `sum` */
} triangle_test;

/* The Moller-Trumbore test without its division, with an error bound. */
RC_INLINE triangle_test try_triangle(const packet *p, const rc_bvh_triangle *t)
{
    rc_floats corner[3], magnitude = rc_broadcast_float(t->size);
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = rc_to_floats(t->corner[axis] - p->from[axis]);
        magnitude += rc_floats_abs(corner[axis]);
    }
    rc_floats second = {0}, third = {0}, sum = {0}, volume = {0};
    for (int axis = 0; axis < 3; axis++) {
        const int j = (axis + 1) % 3, k = (axis + 2) % 3;
        const rc_floats moment = p->span[j] * corner[k] - p->span[k] * corner[j];
        second -= moment * t->to_third[axis];
        third += moment * t->to_second[axis];
        sum += p->span[axis] * t->normal[axis];
        volume += corner[axis] * t->normal[axis];
    }
    const rc_ints sign = (rc_ints)sum & INT32_MIN;
    second = (rc_floats)((rc_ints)second ^ sign);
    third = (rc_floats)((rc_ints)third ^ sign);
    volume = (rc_floats)((rc_ints)volume ^ sign);
    sum = rc_floats_abs(sum);
    const rc_floats inside = rc_floats_min(rc_floats_min(rc_floats_min(second, third), sum - second - third),
                                           rc_floats_min(volume, sum * p->limit - volume));
    /* No term above is larger than this product, and the error is at most 128 units in its last place. */
    const rc_floats error = (p->length + t->size) * magnitude * (t->size * 0x1p-17f);
    const uint32_t open = rc_mask_bits(rc_floats_greater(p->limit, (rc_floats){0})) &
                          ~rc_mask_bits(rc_equal(p->origin_triangle, rc_broadcast((int32_t)t->index)));
    return (triangle_test){rc_mask_bits(rc_floats_greater(inside, -error)) & open,
                           rc_mask_bits(rc_floats_greater(inside, error)) & open,
                           second,
                           third,
                           sum,
                           error};
}

/* A ray that surely meets a hole misses, and one that may is left to the exact test. */
RC_INLINE void leave_out_holes(const rc_bvh *bvh, uint32_t triangle, triangle_test *test)
{
    const rc_cutout cutout = rc_cutout_of(&bvh->cutouts, &bvh->mesh->triangles.items[triangle]);
    if (!cutout.holes)
        return;
    /* Both a coordinate and the sum are within `error`, and in a sure hit their ratio is below 1. */
    const rc_floats inverse = 1 / test->sum;
    const rc_hole_test found = RC_WITH_ISA(rc_hits_are_holes)(
        &cutout, test->second * inverse, test->third * inverse, 2 * test->error * inverse);
    test->may_hit &= ~(test->hits & found.holes);
    test->hits &= found.solid;
}

/* Returns the segments that have now found a triangle. */
RC_INLINE uint32_t intersect_leaf(const rc_bvh *bvh, const rc_bvh_node *leaf, packet *p, rc_ray_hit *best,
                                  uint32_t found)
{
    for (const rc_bvh_triangle *t = bvh->triangles + leaf->first;
         t < bvh->triangles + leaf->first + leaf->count; t++) {
        triangle_test v = try_triangle(p, t);
        if (bvh->cutouts.holes && v.hits)
            leave_out_holes(bvh, t->index, &v);
        uint32_t blocked = best ? 0 : v.hits;
        for (uint32_t left = v.may_hit & ~blocked; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            rc_ray_hit hit;
            if (!rc_segment_intersects(bvh, &p->segments[i], t->index, best != NULL, &hit))
                continue;
            if (!best) {
                blocked |= 1u << i;
            } else if (!(found >> i & 1) || rc_ray_hit_precedes(&hit, &best[i])) {
                best[i] = hit;
                found |= 1u << i;
                p->limit[i] = ((float)hit.fraction + 1) * (0x1p-32f + 0x1p-52f);
            }
        }
        found |= blocked;
        if (blocked)
            p->limit = (rc_floats)rc_select(
                rc_greater(rc_broadcast((int32_t)blocked) & 1 << rc_lane_numbers(), rc_broadcast(0)),
                (rc_ints)rc_broadcast_float(-1), (rc_ints)p->limit);
    }
    return found;
}

/* `best` is NULL if any triangle will do. */
RC_INLINE uint32_t traverse(const rc_bvh *bvh, const rc_segment *segments, uint32_t active, rc_ray_hit *best)
{
    packet p;
    load(&p, segments, active);
    const rc_bvh_node *stack[RC_BVH_MAX_DEPTH + 2] = {bvh->nodes};
    uint32_t found = 0;
    for (int depth = 1; depth > 0 && (best || found != active);) {
        const rc_bvh_node *at = stack[--depth];
        if (at->count > 0) {
            found = intersect_leaf(bvh, at, &p, best, found);
            continue;
        }
        const rc_bvh_node *children = &bvh->nodes[at->first];
        rc_floats entries[2];
        const uint32_t enter[2] = {entering(&p, &children[0], &entries[0]),
                                   entering(&p, &children[1], &entries[1])};
        const int nearer =
            (rc_mask_bits(rc_floats_greater(entries[0], entries[1])) & enter[0] & enter[1]) != 0;
        stack[depth] = &children[!nearer];
        depth += enter[!nearer] != 0;
        stack[depth] = &children[nearer];
        depth += enter[nearer] != 0;
    }
    return found;
}

uint32_t RC_WITH_ISA(rc_bvh_intersect)(const rc_bvh *bvh, const rc_segment segments[], uint32_t active,
                                       rc_ray_hit nearest[])
{
    uint32_t found = 0;
    for (int first = 0; first < RC_PACKET_SIZE; first += RC_LANES) {
        const uint32_t part = active >> first & ((1u << RC_LANES) - 1);
        if (part)
            found |= (nearest ? traverse(bvh, segments + first, part, nearest + first)
                              : traverse(bvh, segments + first, part, NULL))
                     << first;
    }
    return found;
}
