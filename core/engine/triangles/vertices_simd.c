/* Doubles estimate each projection. A vertex that lands too close to a sub-pixel boundary falls back to the
 * scalar code. */
#include "core/base/simd.h"
#include "core/engine/triangles/vertices.h"

/* rc_to_camera_space(), on one axis. Only the low 32 bits are kept, so any shift serves. */
RC_INLINE rc_ints transform_axis(const rc_ints from_eye[3], rc_ivec basis, int word_bits)
{
    rc_ulongs even = ((uint64_t)1 << (word_bits - 1)) + (rc_ulongs){0}, odd = even;
    for (int axis = 0; axis < 3; axis++) {
        const rc_ints factor = rc_broadcast((int32_t)basis.axis[axis]);
        even += (rc_ulongs)rc_multiply_even(from_eye[axis], factor);
        odd += (rc_ulongs)rc_multiply_even((rc_ints)((rc_ulongs)from_eye[axis] >> 32), factor);
    }
    return (rc_ints)((even >> word_bits & UINT32_MAX) | odd >> word_bits << 32);
}

/* rc_warped(). Returns a bit for each lane whose quotient is too close to call. */
RC_INLINE uint32_t warp(const rc_parallel_view *view, rc_ints at[3])
{
    const rc_doubles z[2] = {RC_WARP_DIVIDEND / (RC_WARP_POLE - rc_to_doubles(at[2], 0)),
                             RC_WARP_DIVIDEND / (RC_WARP_POLE - rc_to_doubles(at[2], 1))};
    const rc_ints low = rc_truncate_doubles(z[0] - 0x1p-20, z[1] - 0x1p-20),
                  high = rc_truncate_doubles(z[0] + 0x1p-20, z[1] + 0x1p-20);
    at[2] = low >> view->dropped;
    const int shift = 30 - view->dropped;
    for (int axis = 0; axis < 2; axis++) {
        const rc_ulongs even = (rc_ulongs)rc_multiply_even(at[axis], at[2]),
                        odd = (rc_ulongs)rc_multiply_even((rc_ints)((rc_ulongs)at[axis] >> 32),
                                                          (rc_ints)((rc_ulongs)at[2] >> 32));
        at[axis] = (rc_ints)((even >> shift & UINT32_MAX) | odd >> shift << 32);
    }
    return rc_mask_bits(rc_greater(high, low));
}

/* Sets a bit of `uncertain` for each lane that is too close to call, or far off the picture. */
RC_INLINE rc_ints project(rc_ints aside, const rc_doubles scales[2], int pixels, uint32_t *uncertain)
{
    enum { BIAS = 1 << 28 }; /* makes the numbers positive, so that truncating rounds down */
    rc_doubles positions[2];
    for (int half = 0; half < 2; half++)
        positions[half] = rc_to_doubles(aside, half) * scales[half] + BIAS;
    const rc_ints low = rc_truncate_doubles(positions[0] - 0x1p-20, positions[1] - 0x1p-20),
                  high = rc_truncate_doubles(positions[0] + 0x1p-20, positions[1] + 0x1p-20);
    const rc_ints clamped = rc_min(rc_max(low, rc_broadcast(1)), rc_broadcast(2 * BIAS));
    *uncertain |= ~rc_mask_bits(rc_equal(clamped, high));
    return clamped - BIAS + ((pixels - 1) << (RC_SUBPIXEL_BITS - 1));
}

void RC_WITH_ISA(rc_project_vertices)(const rc_pinhole_camera *camera, const rc_ivec32 *stored, size_t count,
                                      rc_projected_vertex *out)
{
    const bool narrow = camera->word_bits < 32 && rc_ivec_bit_length(camera->origin) < 30;
    const double focal = (double)(camera->focal << (RC_SUBPIXEL_BITS - 1)) / (1 << camera->spread);
    /* A row reaches into the next vertex. */
    for (; narrow && count > RC_LANES; count -= RC_LANES, stored += RC_LANES, out += RC_LANES) {
        rc_ints from_eye[4], at[3];
        rc_load_word_rows(rc_spaced_rows(stored, sizeof *stored), from_eye);
        for (int axis = 0; axis < 3; axis++)
            from_eye[axis] -= (int32_t)camera->origin.axis[axis];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = transform_axis(from_eye, camera->basis[axis], camera->word_bits);
        uint32_t uncertain = camera->is_parallel ? warp(&camera->parallel, at) : 0;
        const rc_ints ahead = rc_max(at[2], rc_broadcast(1));
        const rc_doubles scales[2] = {focal / rc_to_doubles(ahead, 0), focal / rc_to_doubles(ahead, 1)};
        const rc_ints x = project(at[0], scales, camera->width, &uncertain),
                      y = project(-at[1], scales, camera->height, &uncertain);
        rc_store_word_rows(out, sizeof *out, at[0], at[1], at[2], x);
        rc_store_word_rows(&out->at.z, sizeof *out, at[2], x, y, rc_broadcast(0));
        for (uncertain &= rc_mask_bits(rc_greater(at[2], rc_broadcast(0))); uncertain;
             uncertain &= uncertain - 1)
            rc_project_vertices(camera, stored + __builtin_ctz(uncertain), 1, out + __builtin_ctz(uncertain));
    }
    rc_project_vertices(camera, stored, count, out);
}
