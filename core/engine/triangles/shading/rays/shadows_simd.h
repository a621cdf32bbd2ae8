/* The shadow rays of a batch's points. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_SHADOWS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_SHADOWS_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"

/* Clears from each point's light mask the lights that do not reach it. */
void RC_WITH_ISA(rc_cast_shadows)(rc_batch *batch);

#endif
