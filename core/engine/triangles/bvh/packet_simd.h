/* A packet is a SIMD vector of a stream's rays. Floats decide whether each hits a triangle wherever their
 * error allows, and the exact test decides the rest. */
#ifndef RC_ENGINE_TRIANGLES_BVH_PACKET_SIMD_H
#define RC_ENGINE_TRIANGLES_BVH_PACKET_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/bvh/bvh.h"
#include "core/engine/triangles/texturing/cutout_simd.h"

typedef struct rc_packet {
    _Alignas(64) rc_ints from[3], origin_triangles;
    rc_floats span[3];
    rc_floats error; /* 16 units in the last place of the span's largest component */
    const rc_rays *rays;
    int first;
} rc_packet;

/* To within 3 units in the last place. */
RC_INLINE rc_floats rc_rays_spans(const rc_rays *rays, int first, int axis)
{
    const rc_ints own = *(const rc_ints *)&rays->own[axis][first];
    /* Only a light among the geometry can cancel a start, and there the difference is exact. */
    if (rays->factor < 0 && llabs(rays->shared.axis[axis]) <= 1 << 30)
        return rc_to_floats((int32_t)rays->shared.axis[axis] - own);
    return rc_to_floats(own) * (float)rays->factor + (float)rays->shared.axis[axis];
}

RC_INLINE void rc_packet_load(rc_packet *p, const rc_rays *rays, int first)
{
    p->rays = rays;
    p->first = first;
    p->origin_triangles = *(const rc_ints *)&rays->origin_triangles[first];
    rc_floats largest = {0};
    for (int axis = 0; axis < 3; axis++) {
        p->from[axis] = *(const rc_ints *)&rays->from[axis][first];
        p->span[axis] = rc_rays_spans(rays, first, axis);
        largest = rc_floats_max(largest, rc_floats_abs(p->span[axis]));
    }
    p->error = largest * 0x1p-20f;
}

RC_INLINE rc_floats rc_dot_with(const rc_floats a[3], const float b[3])
{
    return rc_multiply_add(a[0], rc_broadcast_float(b[0]),
                           rc_multiply_add(a[1], rc_broadcast_float(b[1]), a[2] * b[2]));
}

/* The barycentric coordinates and the fraction of the span are second, third and volume over sum. */
typedef struct rc_packet_test {
    _Alignas(64) rc_floats second, third, sum, volume;
    rc_floats error, volume_error; /* the first bounds those of second, third and sum, added up */
    /* A bit for each lane. */
    uint32_t may_cross; /* the ray's line, at any fraction */
    uint32_t may_hit, hits, from_behind;
} rc_packet_test;

/* The Moller-Trumbore test without its division, for hits before the fraction `limit`. */
RC_INLINE rc_packet_test rc_test_packet(const rc_packet *p, const rc_bvh_triangle *t, uint32_t lanes,
                                        rc_floats limit)
{
    rc_floats corner[3], moment[3], distance = rc_broadcast_float(t->size);
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = rc_to_floats(t->corner[axis] - p->from[axis]);
        distance += rc_floats_abs(corner[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        const int j = (axis + 1) % 3, k = (axis + 2) % 3;
        moment[axis] = rc_multiply_add(p->span[j], corner[k], -(p->span[k] * corner[j]));
    }
    const rc_floats signed_sum = rc_dot_with(p->span, t->normal), sum = rc_floats_abs(signed_sum);
    const rc_ints sign = (rc_ints)signed_sum & INT32_MIN;
    const rc_floats second = (rc_floats)((rc_ints)-rc_dot_with(moment, t->to_third) ^ sign),
                    third = (rc_floats)((rc_ints)rc_dot_with(moment, t->to_second) ^ sign);
    const rc_floats inside = rc_floats_min(rc_floats_min(second, third), sum - second - third);
    /* In units of the last place, the first two are off by 10 (span x distance x size), and the sum by
     * 2 (span x size^2). The bound also holds if that makes the sum's sign wrong. */
    const rc_floats error = p->error * t->size * distance;
    lanes &= rc_bits_above(inside, -error) &
             ~rc_mask_bits(rc_equal(p->origin_triangles, rc_broadcast((int32_t)t->index)));

    const rc_floats volume = (rc_floats)((rc_ints)rc_dot_with(corner, t->normal) ^ sign),
                    volume_error = distance * (t->largest_normal * 0x1p-21f);
    const uint32_t grazes = rc_bits_above(error, sum);
    const uint32_t within = grazes | (rc_bits_above(volume, -volume_error) &
                                      rc_bits_above((sum + error) * limit, volume - volume_error));
    const uint32_t hits = rc_bits_above(inside, error) & rc_bits_above(volume, volume_error) &
                          rc_bits_above(sum - error, volume + volume_error);
    return (rc_packet_test){second,
                            third,
                            sum,
                            volume,
                            error,
                            volume_error,
                            .may_cross = lanes,
                            .may_hit = lanes & within,
                            .hits = lanes & hits,
                            .from_behind = rc_bits_above(signed_sum, error)};
}

/* Takes the rays that surely pass through a hole out of the test, and leaves as `hits` only those that surely
 * do not. */
RC_INLINE void rc_packet_skip_holes(const rc_bvh *bvh, const rc_bvh_triangle *t, rc_packet_test *test)
{
    if (!(t->flags & RC_BVH_HAS_HOLES) || !test->hits)
        return;
    const rc_cutout cutout = rc_cutout_of(&bvh->cutouts, &bvh->mesh->triangles.items[t->index]);
    const rc_floats inverse = 1 / test->sum;
    const rc_hole_test found = RC_WITH_ISA(rc_hits_are_holes)(&cutout, test->second * inverse,
                                                              test->third * inverse, test->error * inverse);
    test->may_hit &= ~(test->hits & found.holes);
    test->hits &= found.solid;
}

/* The exact test, for the rays from `first` on that have a bit in `lanes`. */
uint32_t RC_WITH_ISA(rc_exactly_blocked)(const rc_bvh *bvh, const rc_rays *rays, int first, uint32_t triangle,
                                         uint32_t lanes);
/* rc_bvh_find_shadows() by taking each packet through the hierarchy. */
void RC_WITH_ISA(rc_trace_shadow_packets)(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[]);

/* Those of `lanes` that hit the triangle. */
RC_INLINE uint32_t rc_packet_blocked(const rc_bvh *bvh, const rc_packet *p, const rc_bvh_triangle *t,
                                     uint32_t lanes)
{
    rc_packet_test test = rc_test_packet(p, t, lanes, rc_broadcast_float(1));
    rc_packet_skip_holes(bvh, t, &test);
    const uint32_t uncertain = test.may_hit & ~test.hits;
    return test.hits |
           (uncertain ? RC_WITH_ISA(rc_exactly_blocked)(bvh, p->rays, p->first, t->index, uncertain) : 0);
}

/* A list of work has items, such as nodes or triangles, and a tag for each. That has the number of a packet
 * in its high half, and a bit for each of its rays in the low. */
#define RC_TAG_PACKET(tag) ((tag) >> 16)
#define RC_TAG_LANES(tag) ((uint32_t)(tag)&UINT16_MAX)

/* Drops the work that has no rays left, and returns how much remains. This is a loop of its own, because a
 * store whose address waits for a test would hold up the loads of the next test. */
RC_INLINE int rc_drop_idle(int32_t *items, int32_t *tags, int count)
{
    int kept = 0;
    *(rc_ints *)&tags[count] = rc_broadcast(0);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints own = *(rc_ints *)&tags[i];
        const rc_mask busy = rc_greater(own & UINT16_MAX, rc_broadcast(0));
        rc_compress_store(items + kept, busy, *(rc_ints *)&items[i]);
        kept += rc_compress_store(tags + kept, busy, own);
    }
    return kept;
}

#endif
