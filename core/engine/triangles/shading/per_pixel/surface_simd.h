/* Per-pixel shading for batches of pixels: interpolation, shadows and lighting, but no mirrors. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"

void RC_WITH_ISA(rc_per_pixel_add)(rc_batch *batch, const rc_fragments *fragments);
void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch);

#endif
