/* Per-block shading: adds each block within `area` to `batch` as varyings, or else to `per_pixel`. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_BLOCK_PER_BLOCK_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_BLOCK_PER_BLOCK_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/per_block/per_block.h"

void RC_WITH_ISA(rc_per_block_add)(rc_batch *batch, rc_batch *per_pixel, const rc_primitive *primitive,
                                   rc_rect area);

#endif
