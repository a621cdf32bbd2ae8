/* Per-pixel lighting for batches of shading points. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_LIGHTING_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_LIGHTING_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/per_pixel/lighting.h"

/* rc_evaluate_lighting() on the batch's shading points. Replaces `bases` with the lit colours. */
void RC_WITH_ISA(rc_light_batch)(rc_batch *batch);
void RC_WITH_ISA(rc_half_vectors)(const rc_unit_vectors *a, const rc_unit_vectors *b, int count,
                                  rc_unit_vectors *out);
void RC_WITH_ISA(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_unit_vectors *out);

#endif
