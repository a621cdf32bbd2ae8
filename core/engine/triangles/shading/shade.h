/* Deferred shading: colours a tile from its visibility buffer, so that each pixel is shaded once. Lighting is
 * ambient, Lambert diffuse, and Blinn-Phong or Phong specular. A pixel takes the first of four paths that
 * applies, each in its own folder:
 *
 *   flat/        The tracer's plain diffuse triangles without vertex normals, exactly as the HDL core does.
 *   per_vertex/  Small triangles of one colour: normals and light vectors are found at the vertices.
 *   per_block/   Large triangles of one colour: the same, at the corners of 16x16 blocks of pixels.
 *   per_pixel/   All else: textures, vertex colours, attenuation, shadows and mirrors, whose rays are in
 * rays/.
 *
 * The paths round differently, so the choice is part of the result: shade.c (scalar) and shade_simd.c make
 * the same choice for every pixel. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_SHADE_H
#define RC_ENGINE_TRIANGLES_SHADING_SHADE_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/visibility.h"

/* `visibility` is NULL if the whole tile is background. A SIMD variant needs a buffer that SIMD code filled,
 * for its list of visible primitives. */
void rc_shade_tile(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, rc_rect tile,
                   const rc_visibility_buffer *visibility, const rc_image *target);
RC_HAS_VARIANTS(rc_shade_tile);

typedef struct rc_shaded_pixel {
    int x, y;
} rc_shaded_pixel;

/* The colours of pixels that show one triangle, before they are quantized to
 * `color_bits`. If the triangle is shaded per block, they must lie in one block. */
void rc_shade_pixels(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                     const rc_triangle *triangle, const rc_shaded_pixel pixels[], int count,
                     rc_color colors[]);

#endif
