/* The shading points of what mirror rays hit. Unlike a vector of fragments, a vector of hits may have several
 * triangles, so each lane gets its own corners. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_MIRRORED_HITS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_MIRRORED_HITS_SIMD_H

#include "core/engine/triangles/shading/rays/reflection_simd.h"

/* Adds `count` hits from `first` on to a batch of their material. */
void RC_WITH_ISA(rc_add_mirrored_hits)(rc_batch *batch, const rc_mirror_rays *hits, int first, int count);

#endif
