/* Per-pixel shading for batches of pixels: interpolation, shadows, lighting and mirrors. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/per_pixel/colors_simd.h"

void RC_WITH_ISA(rc_per_pixel_add)(rc_batch *batch, const rc_fragments *fragments);
void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch);

/* Of the batch's next vector of points. `inputs` is NULL if the material has one colour. */
RC_INLINE void rc_batch_set_colors(rc_batch *batch, const rc_color_inputs *inputs)
{
    const rc_compiled_material *material = batch->material;
    rc_color_lanes colors = {material->base + (rc_uints){0}, material->emission + (rc_uints){0}};
    if (inputs)
        RC_WITH_ISA(rc_surface_color_lanes)(batch->prepared, material, inputs, &colors);
    RC_UINTS(batch->bases, batch->count) = colors.bases;
    RC_UINTS(batch->emissions, batch->count) = colors.emissions;
}

/* Takes up to `count` points of that vector. A batch never has more than a stream of rays can. */
RC_INLINE void rc_per_pixel_advance(rc_batch *batch, int count)
{
    batch->count += RC_MIN(count, RC_LANES);
    if (batch->count > RC_MAX_RAYS - RC_LANES)
        RC_WITH_ISA(rc_per_pixel_flush)(batch);
}

#endif
