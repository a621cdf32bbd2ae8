/* colors.h in SIMD, for points of one triangle. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_SIMD_H

#include "core/engine/triangles/barycentrics_simd.h"
#include "core/engine/triangles/prepared.h"

typedef struct rc_color_lanes {
    rc_uints bases, emissions;
} rc_color_lanes;

/* rc_surface_colors_at(), with the base colours quantized. */
void RC_WITH_ISA(rc_surface_color_lanes)(const rc_prepared_scene *prepared, const rc_triangle *triangle,
                                         const rc_barycentrics *at, rc_ints lods, rc_color_lanes *out);

#endif
