/* Mirrors as a wavefront. The rays off many batches wait in a queue, and are traced together. Their hits are
 * sorted by material and shaded in batches, as first hits are, which queues the next bounce. At the end the
 * colours are mixed, from the last bounce back to the first. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_MIRRORS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_MIRRORS_SIMD_H

#include "core/engine/triangles/shading/rays/reflection_simd.h"

/* Empties the queue, and stores the colours of its pixels. `first_hits` is the empty batch that filled it. */
void RC_WITH_ISA(rc_trace_reflections)(const rc_batch *first_hits);

#endif
