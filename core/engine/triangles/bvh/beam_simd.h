/* A beam stands for many segments: it is the hull of a box around their starts and a box around their ends.
 * One slab test of it serves all of them, and all of a node's children at once. */
#ifndef RC_ENGINE_TRIANGLES_BVH_BEAM_SIMD_H
#define RC_ENGINE_TRIANGLES_BVH_BEAM_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/bvh/bvh.h"

/* The low and high sides of the two boxes, on one axis. */
typedef struct rc_beam_sides {
    rc_floats start[2], end[2];
} rc_beam_sides;

/* A beam in each lane. It enters (0) and leaves (1) a slab at the fraction plane * scale + offset. */
typedef struct rc_beams {
    _Alignas(64) rc_floats scale[3][2], offset[3][2];
    rc_ints backward[3]; /* 1 if it enters by the high plane */
} rc_beams;

/* The slab test needs both sides to move the same way. One that does not is made level, which only widens the
 * beam. */
RC_INLINE void rc_beams_set(rc_beams *beams, int axis, const rc_beam_sides *sides)
{
    const rc_floats low = sides->end[0] - sides->start[0], high = sides->end[1] - sides->start[1], zero = {0};
    const rc_mask backward = rc_floats_greater(zero, low + high);
    const rc_floats sign = rc_floats_select(backward, zero - 1, zero + 1);
    for (int leaves = 0; leaves < 2; leaves++) {
        const rc_floats speed = rc_floats_select(backward, leaves ? -high : -low, leaves ? low : high);
        rc_floats start = rc_floats_select(backward, sides->start[leaves], sides->start[!leaves]);
        if (leaves)
            start += sign * rc_floats_min(speed, zero);
        beams->scale[axis][leaves] = sign / rc_floats_max(speed, zero + 1);
        beams->offset[axis][leaves] = -start * beams->scale[axis][leaves];
    }
    beams->backward[axis] = rc_select(backward, rc_broadcast(1), rc_broadcast(0));
}

/* One beam, in every lane. */
typedef struct rc_beam {
    _Alignas(64) rc_floats scale[3][2], offset[3][2];
    int backward[3];
} rc_beam;

RC_INLINE rc_beam rc_beam_in_lane(const rc_beams *beams, int lane)
{
    rc_beam beam;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 2; i++) {
            beam.scale[axis][i] = rc_broadcast_float(beams->scale[axis][i][lane]);
            beam.offset[axis][i] = rc_broadcast_float(beams->offset[axis][i][lane]);
        }
        beam.backward[axis] = beams->backward[axis][lane];
    }
    return beam;
}

/* A bit for each child that the beam touches. Gives the fractions at which it enters them, which order them
 * even if they are negative. */
RC_INLINE uint32_t rc_beam_touches(const rc_beam *beam, const rc_bvh_node *node, float entries[RC_BVH_WIDTH])
{
    uint32_t touched = 0;
    for (int first = 0; first < RC_BVH_WIDTH; first += RC_LANES) {
        rc_floats at[3][2];
        for (int axis = 0; axis < 3; axis++)
            for (int i = 0; i < 2; i++)
                at[axis][i] =
                    rc_multiply_add(*(const rc_floats *)&node->planes[axis][beam->backward[axis] ^ i][first],
                                    beam->scale[axis][i], beam->offset[axis][i]);
        const rc_floats enters = rc_floats_max(rc_floats_max(at[0][0], at[1][0]), at[2][0]),
                        leaves = rc_floats_min(rc_floats_min(at[0][1], at[1][1]),
                                               rc_floats_min(at[2][1], rc_broadcast_float(1)));
        *(rc_floats *)&entries[first] = enters;
        touched |= rc_bits_above(leaves, rc_floats_max(enters, (rc_floats){0})) << first;
    }
    return touched & ((1u << node->count) - 1);
}

/* Stores `first` plus the number of each bit, and returns how many there are. May write a node's width. */
RC_INLINE int rc_list_bits(uint32_t bits, int32_t first, int32_t *out)
{
    int count = 0;
    for (int i = 0; i < RC_BVH_WIDTH; i += RC_LANES)
        count += rc_compress_store(out + count, rc_mask_of(bits >> i), rc_lane_numbers() + first + i);
    return count;
}

/* These two list those of the `children` that are of one kind, as indices of the hierarchy's arrays. */
RC_INLINE int rc_list_triangles(const rc_bvh_node *node, uint32_t children, int32_t *out)
{
    return rc_list_bits(children & ((1u << node->triangle_count) - 1), node->first_triangle, out);
}

RC_INLINE int rc_list_nodes(const rc_bvh_node *node, uint32_t children, int32_t *out)
{
    return rc_list_bits(children >> node->triangle_count, node->first_node, out);
}

#endif
