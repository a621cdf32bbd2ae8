#include "core/engine/triangles/shading/rays/shadows_simd.h"

#include "core/engine/triangles/bvh/packet_simd.h"
#include "core/engine/triangles/shading/rays/origins_simd.h"

/* A bit for each of the points from `first` on whose normal faces the light. */
RC_INLINE uint32_t facing(const rc_batch *batch, int first, const rc_floats spans[3], const rc_rays *rays)
{
    rc_floats dot = {0}, error = {0};
    for (int axis = 0; axis < 3; axis++) {
        const rc_floats term = rc_to_floats(RC_INTS(batch->normals.axis[axis], first)) * spans[axis];
        dot += term;
        error += rc_floats_abs(term);
    }
    error *= 0x1p-20f;
    uint32_t faces = rc_bits_above(dot, error);
    for (uint32_t left = rc_bits_above(dot, -error) & ~faces; left; left &= left - 1) {
        const int i = first + __builtin_ctz(left);
        const rc_ivec normal =
            rc_ivec_of(batch->normals.axis[0][i], batch->normals.axis[1][i], batch->normals.axis[2][i]);
        faces |= rc_ivec_wide_dot(normal, rc_rays_span(rays, i)) > 0 ? left & -left : 0;
    }
    return faces;
}

RC_INLINE rc_rays rays_to(const rc_point_light *light, const rc_batch *batch, const rc_vectors *from)
{
    return (rc_rays){batch->count,
                     {from->axis[0], from->axis[1], from->axis[2]},
                     {from->axis[0], from->axis[1], from->axis[2]},
                     batch->triangles,
                     rc_span_to_light(light, (rc_ivec){{0}}),
                     light->directional ? 0 : -1};
}

/* The spare lanes of the last vector have no normal, and so face no light. */
void RC_WITH_ISA(rc_cast_shadows)(rc_batch *batch)
{
    const int count = batch->count;
    for (int index = 0; index < batch->prepared->scene->light_count; index++) {
        const rc_point_light *light = &batch->frame->lights[index];
        const rc_rays unlifted = rays_to(light, batch, &batch->positions);
        rc_vectors origins;
        _Alignas(64) int32_t lit[RC_BATCH_CAPACITY];
        for (int i = 0; i < count; i += RC_LANES) {
            rc_floats spans[3];
            rc_ints from[3];
            for (int axis = 0; axis < 3; axis++)
                spans[axis] = rc_rays_spans(&unlifted, i, axis);
            const uint32_t lanes = facing(batch, i, spans, &unlifted);
            rc_offset_origins(batch, i, lanes, spans, &unlifted, i, from);
            for (int axis = 0; axis < 3; axis++)
                RC_INTS(origins.axis[axis], i) = from[axis];
            RC_INTS(lit, i) = rc_select(rc_mask_of(lanes), rc_broadcast(-1), rc_broadcast(0));
        }
        const rc_rays rays = rays_to(light, batch, &origins);
        RC_WITH_ISA(rc_bvh_find_shadows)(&batch->prepared->bvh, &rays, lit);
        for (int i = 0; i < count; i += RC_LANES)
            RC_INTS(batch->light_masks, i) &= RC_INTS(lit, i) | rc_broadcast(~(1 << index));
    }
}
