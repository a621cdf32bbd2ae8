/* The level of detail (LOD), which picks among mipmaps: the base 2 logarithm of the texels that a pixel
 * spans. At a first hit it is OpenGL's, the longer of a pixel's two sides in the texture, but from exact
 * derivatives in place of differences between pixels. In a mirror it is that of a ray cone. */
#ifndef RC_ENGINE_TRIANGLES_TEXTURING_LOD_H
#define RC_ENGINE_TRIANGLES_TEXTURING_LOD_H

#include "core/engine/triangles/texturing/uv.h"
#include "core/engine/triangles/triangle_setup.h"
#include "core/image/texture_sampler.h"

/* The logarithm of 1 plus a Q.15 fraction, within 0.001, with RC_LOD_BITS. Takes a number or a vector. */
#define RC_LOG2_OF_FRACTION(f) \
    (((f) + (((f) * (32768 - (f)) >> 15) * (13858 - (5217 * (f) >> 15)) >> 15) + 4) >> (15 - RC_LOD_BITS))

/* With RC_LOD_BITS. Less than 1 counts as 1. */
int32_t rc_log2(rc_int128 value);

/* A derivative of a texture coordinate on the screen is a slope times the depth, and both are linear over the
 * triangle. These are their values at its corners. */
typedef struct rc_lod_planes {
    int32_t slopes[4][3]; /* of u and v along x, then along y */
    int32_t depths[3];
    int32_t bias; /* the logarithm of the unit of that product, in texels */
} rc_lod_planes;

/* For a triangle with those corners in camera space. */
void rc_find_lod_planes(const rc_pinhole_camera *camera, const rc_ivec corners[3],
                        const rc_triangle_setup *setup, rc_triangle_uvs uvs,
                        const rc_texture_sampler *sampler, rc_lod_planes *out);
int32_t rc_lod_at(const rc_lod_planes *planes, const rc_surface_point *at);

/* The cone round a pixel's ray. It widens as it would after a single flat mirror. */
typedef struct rc_ray_cone {
    bool parallel;
    int32_t width; /* a logarithm: at a distance of 1 from the eye, or in a parallel view at any */
    int dropped;   /* bits of each length, so that those from a far eye fit */
    rc_ivec32 eye; /* without them */
} rc_ray_cone;

rc_ray_cone rc_ray_cone_of(bool parallel, double width, rc_ivec eye);

/* What the cone needs of the triangle that it meets. */
typedef struct rc_texel_density {
    int32_t normal[3]; /* Q.14 */
    int32_t texels;    /* a logarithm: in a unit of length, where u or v changes fastest */
} rc_texel_density;

rc_texel_density rc_texel_density_of(const rc_ivec corners[3], const rc_triangle_uvs *uvs,
                                     const rc_texture_sampler *sampler);
/* At `position` on that triangle, seen from the point `mirror`. Both are within the scene, in shading units.
 */
int32_t rc_lod_in_mirror(const rc_ray_cone *cone, const rc_texel_density *density, rc_ivec mirror,
                         rc_ivec position);

#endif
