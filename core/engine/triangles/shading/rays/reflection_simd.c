/* The reflected rays of secondary_rays.c in SIMD, step for step. */
#include "core/engine/triangles/shading/rays/reflection_simd.h"

#include "core/engine/triangles/ivec_simd.h"
#include "core/engine/triangles/shading/rays/origins_simd.h"
#include "core/fixed/newton_simd.h"

/* The low 32 bits of a * b >> shift. */
RC_INLINE rc_ints scaled_products(rc_ints a, rc_ints b, int shift)
{
    return (rc_ints)rc_low_halves((rc_ulongs)rc_products(a, b, 0) >> shift,
                                  (rc_ulongs)rc_products(a, b, 1) >> shift);
}

/* Q.30 */
RC_INLINE rc_uints dot(const rc_vectors *a, const rc_vectors *b, int first)
{
    rc_longs sums[2] = {{0}};
    for (int odd = 0; odd < 2; odd++)
        for (int axis = 0; axis < 3; axis++)
            sums[odd] += rc_products(RC_INTS(a->axis[axis], first), RC_INTS(b->axis[axis], first), odd);
    return rc_low_halves((rc_ulongs)sums[0] >> 30, (rc_ulongs)sums[1] >> 30);
}

/* For vectors of 30 bits, whose squared length is 0, or from 1/4 to 3. Short loops let the processor overlap
 * their iterations. */
static void normalize(rc_vectors *vectors, int count)
{
    _Alignas(64) uint32_t squares[RC_BATCH_CAPACITY], roots[RC_BATCH_CAPACITY];
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_uints squared = RC_UINTS(squares, i) = dot(vectors, vectors, i);
        RC_INTS(roots, i) = rc_select(rc_equal((rc_ints)(squared >> 30), rc_broadcast(0)),
                                      (rc_ints)(squared << 2), (rc_ints)squared);
    }
    for (int i = 0; i < count; i += RC_LANES)
        RC_UINTS(roots, i) = rc_newton_roots(RC_UINTS(roots, i));
    for (int i = 0; i < count; i += RC_LANES) {
        /* The factor may be 2^31, so 1 is taken from it. */
        const rc_uints root = RC_UINTS(roots, i);
        const rc_ints less_one =
            rc_select(rc_equal((rc_ints)(RC_UINTS(squares, i) >> 30), rc_broadcast(0)),
                      (rc_ints)(root - RC_Q30_ONE), (rc_ints)(((root + 1) >> 1) - RC_Q30_ONE));
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(vectors->axis[axis], i) += scaled_products(RC_INTS(vectors->axis[axis], i), less_one, 30);
    }
}

/* The vectors from the points to a far eye, scaled to 30 bits. Doubles hold them exactly. */
RC_INLINE void scale_far_vectors(rc_ivec eye, const rc_vectors *positions, int first, rc_ints out[3])
{
    rc_doubles vectors[3][2];
    for (int half = 0; half < 2; half++) {
        rc_doubles largest = {0};
        for (int axis = 0; axis < 3; axis++) {
            const rc_doubles v = vectors[axis][half] =
                (double)eye.axis[axis] - rc_to_doubles(RC_INTS(positions->axis[axis], first), half);
            largest = rc_doubles_max(largest, rc_doubles_max(v, -1 - v));
        }
        const rc_doubles scale = (rc_doubles)((2 * 1023 + 29 - ((rc_ulongs)largest >> 52)) << 52);
        for (int axis = 0; axis < 3; axis++)
            vectors[axis][half] = rc_doubles_floor(vectors[axis][half] * scale);
    }
    for (int axis = 0; axis < 3; axis++)
        out[axis] = rc_truncate_doubles(vectors[axis][0], vectors[axis][1]);
}

RC_INLINE void find_view_vectors(const rc_batch *batch, int first, rc_ints out[3])
{
    const rc_ivec eye = batch->frame->eye;
    if (batch->bounce == 0 && rc_ivec_bit_length(eye) > 30) {
        scale_far_vectors(eye, &batch->positions, first, out);
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (batch->bounce ? RC_INTS(batch->viewers.axis[axis], first)
                                   : rc_broadcast((int32_t)eye.axis[axis])) -
                    RC_INTS(batch->positions.axis[axis], first);
    rc_scale_lanes_to_bits(out, 30);
}

RC_INLINE void find_half_spans(const rc_batch *batch, rc_mirror_rays *queue, int start)
{
    const int count = batch->count;
    rc_vectors normals, to_viewers;
    for (int i = 0; i < count; i += RC_LANES) {
        rc_ints normal[3], to_viewer[3];
        for (int axis = 0; axis < 3; axis++)
            normal[axis] = RC_INTS(batch->normals.axis[axis], i);
        rc_scale_lanes_to_bits(normal, 30);
        find_view_vectors(batch, i, to_viewer);
        for (int axis = 0; axis < 3; axis++) {
            RC_INTS(normals.axis[axis], i) = normal[axis];
            RC_INTS(to_viewers.axis[axis], i) = to_viewer[axis];
        }
    }
    normalize(&normals, count);
    normalize(&to_viewers, count);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints cosine = (rc_ints)dot(&normals, &to_viewers, i);
        for (int axis = 0; axis < 3; axis++)
            RC_UINTS(queue->half_spans[axis], start + i) =
                (rc_uints)scaled_products(RC_INTS(normals.axis[axis], i), cosine, 29) -
                RC_UINTS(to_viewers.axis[axis], i);
    }
}

void RC_WITH_ISA(rc_reflect_batch)(rc_batch *batch)
{
    rc_reflections *reflections = batch->reflections;
    rc_mirror_rays *queue = &reflections->queue;
    rc_mirror_points *points = &reflections->bounces[batch->bounce];
    const int count = batch->count, start = reflections->count;
    const rc_rays rays = rc_mirror_stream(queue, start, count);
    find_half_spans(batch, queue, start);
    for (int i = 0, at = start; i < count; i += RC_LANES, at += RC_LANES) {
        rc_floats spans[3];
        rc_ints from[3];
        for (int axis = 0; axis < 3; axis++)
            spans[axis] = rc_to_floats(RC_INTS(queue->half_spans[axis], at));
        rc_offset_origins(batch, i, rc_first_lanes(count - i), spans, &rays, i, from);
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(queue->from[axis], at) = from[axis];
        RC_UINTS(queue->triangles, at) = RC_UINTS(batch->triangles, i);
        RC_INTS(queue->paths, at) = RC_INTS(batch->offsets, i);
        if (batch->bounce == 0)
            RC_INTS(queue->paths, at) = rc_lane_numbers() + at;
        RC_UINTS(points->colors, at) = RC_UINTS(batch->bases, i);
        RC_UINTS(points->mixes, at) = RC_UINTS(batch->offsets, i) | batch->material->reflect << 16;
    }
    reflections->count += count;
    batch->count = 0;
    /* A later bounce has no more rays than the one before. */
    if (batch->bounce == 0 && reflections->count > RC_MAX_REFLECTIONS - RC_MAX_RAYS)
        reflections->trace(batch);
}
