/* Hierarchical Z: the least inverse depth in each square cell of a tile, for cells of 4, 8 and 16 pixels. */
#ifndef RC_ENGINE_TRIANGLES_HIERARCHICAL_Z_SIMD_H
#define RC_ENGINE_TRIANGLES_HIERARCHICAL_Z_SIMD_H

#include "core/engine/triangles/footprints_simd.h"
#include "core/engine/triangles/visibility.h"

/* Fills the cells, which follow the pixels in `inverse_depth`. */
void RC_WITH_ISA(rc_find_hierarchical_z)(rc_visibility_buffer *visibility);
/* A lower bound on the inverse depth of every pixel in each wanted area. The areas are within the tile. */
rc_ints RC_WITH_ISA(rc_farthest_within)(const rc_visibility_buffer *visibility, const rc_footprints *areas,
                                        rc_mask wanted);

#endif
