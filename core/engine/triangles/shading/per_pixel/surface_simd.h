/* Per-pixel shading for batches of pixels: interpolation, shadows, lighting and mirrors. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/per_pixel/colors_simd.h"

void RC_WITH_ISA(rc_per_pixel_add)(rc_batch *batch, const rc_fragments lists[], size_t count);
void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch);

/* Whether another vector of points might be too many for a stream of rays. */
RC_INLINE bool rc_per_pixel_is_full(int count)
{
    return count > RC_MAX_RAYS - RC_LANES;
}

#endif
