/* Per-vertex shading for batches of pixels. Per-block shading adds its varyings to the same batch. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_VERTEX_PER_VERTEX_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_VERTEX_PER_VERTEX_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"
#include "core/engine/triangles/shading/per_vertex/per_vertex.h"

/* False if the triangle does not qualify for per-vertex shading. */
bool RC_WITH_ISA(rc_per_vertex_add)(rc_batch *batch, const rc_fragments *fragments);
void RC_WITH_ISA(rc_varyings_add)(rc_batch *batch, const rc_fragments *fragments,
                                  const rc_varyings *varyings);
void RC_WITH_ISA(rc_varyings_flush)(rc_batch *batch);

#endif
