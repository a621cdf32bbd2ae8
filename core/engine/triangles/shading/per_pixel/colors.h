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
/* For a triangle whose material has mipmaps. */
rc_texel_density rc_triangle_density(const rc_prepared_scene *prepared, const rc_triangle *triangle);

#endif
