/* Flat shading (flat.h) for batches of pixels. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"

void RC_WITH_ISA(rc_flat_add)(rc_batch *batch, const rc_fragments lists[], size_t count);
void RC_WITH_ISA(rc_flat_flush)(rc_batch *batch);

#endif
