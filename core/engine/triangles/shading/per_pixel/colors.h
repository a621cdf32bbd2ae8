/* What a surface has before it is lit. Its base colour is the product of the texture, the vertex colours and
 * the material's colour, of those that count. Its emission is that colour times the emission texture. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_COLORS_H

#include "core/engine/triangles/prepared.h"

typedef struct rc_surface_colors {
    rc_color base, emission;
} rc_surface_colors;

/* The base colour is not yet quantized. */
rc_surface_colors rc_surface_colors_at(const rc_prepared_scene *prepared, const rc_surface_point *at);
/* The `lod` of a point that is seen in a mirror, from the point `mirror` on it. */
int32_t rc_mirrored_lod(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                        const rc_surface_point *at, rc_ivec mirror);

#endif
