/* Where the rays of a batch's points start. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_ORIGINS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_ORIGINS_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/rays/secondary_rays.h"

/* For the points from `first` on that have a bit in `lanes`. `rays` has their directions from index `ray` on,
 * and `spans` an estimate of these. */
RC_INLINE void rc_offset_origins(const rc_batch *batch, int first, uint32_t lanes, const rc_floats spans[3],
                                 const rc_rays *rays, int ray, rc_ints out[3])
{
    rc_floats dot = {0}, error = {0};
    for (int axis = 0; axis < 3; axis++) {
        dot = rc_multiply_add(rc_to_floats(RC_INTS(batch->face_normals.axis[axis], first)), spans[axis], dot);
        error += rc_floats_abs(spans[axis]);
    }
    /* A component of the normal is below 2^29, so each term is off by less than 2^8 of its span. */
    error *= 0x1p9f;
    uint32_t back = rc_bits_above(-error, dot);
    for (uint32_t left = lanes & ~back & ~rc_bits_above(dot, error); left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        back |= (uint32_t)rc_leaves_by_back(batch->prepared, batch->triangles[first + i],
                                            rc_rays_span(rays, ray + i))
                << i;
    }
    for (int axis = 0; axis < 3; axis++) {
        const rc_ints normal =
            RC_INTS(batch->face_normals.axis[axis], first) >> (RC_BVH_BITS - RC_RAY_NORMAL_BITS);
        out[axis] =
            RC_INTS(batch->positions.axis[axis], first) +
            (rc_select(rc_mask_of(back), -normal, normal) >> (RC_RAY_NORMAL_BITS - RC_RAY_OFFSET_BITS));
    }
}

#endif
