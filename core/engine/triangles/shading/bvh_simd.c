/* Takes a vector of segments through the hierarchy together. Floats rule out the triangles that a segment
 * misses by more than their error; the exact test decides the others. */
#include "core/base/simd.h"
#include "core/engine/triangles/shading/bvh.h"

typedef struct packet {
    const rc_segment *segments;
    rc_ints from[3], leaves;
    rc_floats start[3], span[3], inverse[3], length;
    rc_floats limit; /* the share of the span that is left to search; below 0 when none is */
} packet;

RC_INLINE void load(packet *p, const rc_segment *segments, uint32_t chosen)
{
    *p = (packet){.segments = segments};
    /* A lane that is not chosen repeats one that is, and has nothing to search. */
    for (int i = 0; i < RC_LANES; i++) {
        const rc_segment *segment = &segments[chosen >> i & 1 ? i : __builtin_ctz(chosen)];
        for (int axis = 0; axis < 3; axis++) {
            p->from[axis][i] = (int32_t)segment->from.axis[axis];
            p->span[axis][i] = (float)segment->span.axis[axis];
        }
        p->leaves[i] = (int32_t)segment->leaves;
        p->limit[i] = chosen >> i & 1 ? 1 : -1;
    }
    for (int axis = 0; axis < 3; axis++) {
        p->start[axis] = rc_to_floats(p->from[axis]);
        p->inverse[axis] = 1 / (p->span[axis] + RC_BVH_LEAST_SPAN);
    }
    p->length =
        rc_floats_magnitude(p->span[0]) + rc_floats_magnitude(p->span[1]) + rc_floats_magnitude(p->span[2]);
}

/* A bit for each segment that enters the box, and where they do. */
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

typedef struct verdict {
    uint32_t may_cross, crosses;
} verdict;

RC_INLINE verdict try_triangle(const packet *p, const rc_bvh_triangle *t)
{
    rc_floats corner[3], reach = rc_each_float(t->size);
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = rc_to_floats(t->corner[axis] - p->from[axis]);
        reach += rc_floats_magnitude(corner[axis]);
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
    sum = rc_floats_magnitude(sum);
    const rc_floats inside = rc_floats_min(rc_floats_min(rc_floats_min(second, third), sum - second - third),
                                           rc_floats_min(volume, sum * p->limit - volume));
    /* No term above is larger than this product, and the error is 128 of its last places. */
    const rc_floats error = (p->length + t->size) * reach * (t->size * 0x1p-17f);
    const uint32_t open = rc_mask_bits(rc_floats_greater(p->limit, (rc_floats){0})) &
                          ~rc_mask_bits(rc_equal(p->leaves, rc_each((int32_t)t->index)));
    return (verdict){rc_mask_bits(rc_floats_greater(inside, -error)) & open,
                     rc_mask_bits(rc_floats_greater(inside, error)) & open};
}

/* Returns the segments that have now found a triangle. */
RC_INLINE uint32_t search_leaf(const rc_bvh *bvh, const rc_bvh_node *leaf, packet *p, rc_crossing *best,
                               uint32_t found)
{
    for (const rc_bvh_triangle *t = bvh->triangles + leaf->first;
         t < bvh->triangles + leaf->first + leaf->count; t++) {
        const verdict v = try_triangle(p, t);
        uint32_t blocked = best ? 0 : v.crosses;
        for (uint32_t left = v.may_cross & ~blocked; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            rc_crossing crossing;
            if (!rc_segment_crosses(bvh, &p->segments[i], t->index, best != NULL, &crossing))
                continue;
            if (!best) {
                blocked |= 1u << i;
            } else if (!(found >> i & 1) || rc_crossing_precedes(&crossing, &best[i])) {
                best[i] = crossing;
                found |= 1u << i;
                p->limit[i] = ((float)crossing.share + 1) * (0x1p-32f + 0x1p-52f);
            }
        }
        found |= blocked;
        if (blocked)
            p->limit = (rc_floats)rc_select(
                rc_greater(rc_each((int32_t)blocked) & 1 << rc_lane_numbers(), rc_each(0)),
                (rc_ints)rc_each_float(-1), (rc_ints)p->limit);
    }
    return found;
}

/* `best` is NULL if any triangle will do. */
RC_INLINE uint32_t search(const rc_bvh *bvh, const rc_segment *segments, uint32_t chosen, rc_crossing *best)
{
    packet p;
    load(&p, segments, chosen);
    const rc_bvh_node *waiting[RC_BVH_MAX_DEPTH + 2] = {bvh->nodes};
    uint32_t found = 0;
    for (int depth = 1; depth > 0 && (best || found != chosen);) {
        const rc_bvh_node *at = waiting[--depth];
        if (at->count > 0) {
            found = search_leaf(bvh, at, &p, best, found);
            continue;
        }
        const rc_bvh_node *children = &bvh->nodes[at->first];
        rc_floats entries[2];
        const uint32_t enter[2] = {entering(&p, &children[0], &entries[0]),
                                   entering(&p, &children[1], &entries[1])};
        const int nearer =
            (rc_mask_bits(rc_floats_greater(entries[0], entries[1])) & enter[0] & enter[1]) != 0;
        waiting[depth] = &children[!nearer];
        depth += enter[!nearer] != 0;
        waiting[depth] = &children[nearer];
        depth += enter[nearer] != 0;
    }
    return found;
}

uint32_t RC_AT_LEVEL(rc_bvh_search)(const rc_bvh *bvh, const rc_segment segments[], uint32_t chosen,
                                    rc_crossing nearest[])
{
    uint32_t found = 0;
    for (int first = 0; first < RC_PACKET; first += RC_LANES) {
        const uint32_t part = chosen >> first & ((1u << RC_LANES) - 1);
        if (part)
            found |= (nearest ? search(bvh, segments + first, part, nearest + first)
                              : search(bvh, segments + first, part, NULL))
                     << first;
    }
    return found;
}
