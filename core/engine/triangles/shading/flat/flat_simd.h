/* Flat shading (flat.h) for a whole tile. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_FLAT_FLAT_SIMD_H

#include "core/engine/triangles/shading/flat/planes_simd.h"
#include "core/engine/triangles/visibility.h"

/* Colours the pixels of all triangles that are shaded flat, in `colors`, which has the tile row by row. True
 * if no other triangle is visible. */
bool RC_WITH_ISA(rc_shade_flat)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                rc_rect tile, const rc_visibility_buffer *visibility, rc_color *colors);

#endif
