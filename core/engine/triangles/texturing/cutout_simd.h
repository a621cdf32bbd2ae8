/* cutout.h in SIMD, for the lanes of one triangle. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_CUTOUT_SIMD_H
#define RC_ENGINE_TRIANGLES_TEXTURING_CUTOUT_SIMD_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/texturing/uv_simd.h"

/* A bit for each lane. One that is in neither needs rc_hit_is_hole(). */
typedef struct rc_hole_test {
    uint32_t holes, solid;
} rc_hole_test;

/* For hits whose barycentric coordinates, from 0 to 1, are each known to within `error`. A lane is decided
 * only if all such points lie in one texel. Any value is safe in a lane that is not wanted. */
rc_hole_test RC_WITH_ISA(rc_hits_are_holes)(const rc_cutout *cutout, rc_floats second, rc_floats third,
                                            rc_floats error);

/* A triangle with holes, set up for an area within one tile. */
typedef struct rc_cutout_planes {
    rc_seen_cutout seen;
    rc_edge_planes edges;
    rc_rect area;
} rc_cutout_planes;

void RC_WITH_ISA(rc_find_cutout_planes)(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                        uint32_t triangle, rc_rect area, rc_cutout_planes *out);
/* Of the `wanted` pixels from `first` on in the visibility buffer, those that are no holes. */
rc_mask RC_WITH_ISA(rc_solid_pixels)(const rc_cutout_planes *planes, int first, rc_mask wanted);

#endif
