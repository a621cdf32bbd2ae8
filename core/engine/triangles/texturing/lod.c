#include "core/engine/triangles/texturing/lod.h"

#include <stdlib.h>

enum { LOD_ONE = 1 << RC_LOD_BITS, SLOPE_BITS = 29 };

int32_t rc_log2(rc_int128 value)
{
    value = RC_MAX(value, 1);
    const int top = rc_wide_bit_length(value) - 1;
    const int32_t fraction = (int32_t)(top > 15 ? value >> (top - 15) : value << (15 - top)) & 0x7fff;
    return top * LOD_ONE + RC_LOG2_OF_FRACTION(fraction);
}

/* For the constants of a frame or a triangle. */
static int32_t log2_of_real(double value)
{
    int exponent;
    const double mantissa = frexp(fmax(value, 0x1p-200), &exponent);
    return rc_log2((int32_t)(mantissa * 0x1p16)) + (exponent - 16) * LOD_ONE;
}

/* Texels along u (0) or v (1) from one corner to another. */
static double texels_between(const rc_triangle_uvs *uvs, const rc_texture_sampler *sampler, int axis,
                             int from, int to)
{
    return axis ? (double)(uvs->v[to] - uvs->v[from]) * 0x1p-24 * sampler->levels[0].height
                : (double)(uvs->u[to] - uvs->u[from]) * 0x1p-24 * sampler->levels[0].width;
}

/* With edge functions e and their sum s, u is the sum of u[i] * e[i] / s. So its derivative is the sum of
 * (u[i] - u) * e'[i] / s, and 1 / s is the depth over the focal length and the triple product of the corners.
 */
void rc_find_lod_planes(const rc_pinhole_camera *camera, const rc_ivec corners[3],
                        const rc_triangle_setup *setup, rc_triangle_uvs uvs,
                        const rc_texture_sampler *sampler, rc_lod_planes *out)
{
    double slopes[4][3] = {{0}}, largest = 1;
    for (int slope = 0; slope < 4; slope++)
        for (int corner = 0; corner < 3; corner++) {
            for (int i = 0; i < 3; i++)
                slopes[slope][corner] += texels_between(&uvs, sampler, slope % 2, corner, i) *
                                         (double)setup->edges[i].axis[slope / 2];
            largest = RC_MAX(largest, fabs(slopes[slope][corner]));
        }
    const double scale = (1 << SLOPE_BITS) / largest;
    for (int corner = 0; corner < 3; corner++) {
        for (int slope = 0; slope < 4; slope++)
            out->slopes[slope][corner] = (int32_t)(slopes[slope][corner] * scale);
        out->depths[corner] = (int32_t)(corners[corner].z >> 1);
    }
    const rc_int128 volume = rc_ivec_wide_dot(corners[0], setup->edges[0]);
    out->bias = (camera->spread + 2) * LOD_ONE - rc_log2(volume * camera->focal) - log2_of_real(scale);
}

int32_t rc_lod_at(const rc_lod_planes *planes, const rc_surface_point *at)
{
    uint32_t slopes[4], any = 1;
    for (int i = 0; i < 4; i++) {
        const int32_t *corners = planes->slopes[i];
        any |= slopes[i] = (uint32_t)llabs(rc_interpolate(at, corners[0], corners[1], corners[2]));
    }
    const int spare = __builtin_clz(any) - 1;
    uint32_t squares[2] = {0, 0};
    for (int i = 0; i < 4; i++)
        squares[i / 2] += (slopes[i] << spare >> 16) * (slopes[i] << spare >> 16);
    return (rc_log2(RC_MAX(squares[0], squares[1])) >> 1) + (16 - spare) * LOD_ONE + planes->bias +
           rc_log2(rc_interpolate(at, planes->depths[0], planes->depths[1], planes->depths[2]));
}

rc_ray_cone rc_ray_cone_of(bool parallel, double width)
{
    return (rc_ray_cone){parallel, log2_of_real(width)};
}

static rc_vec3 real_vector(rc_ivec a)
{
    return rc_vec((double)a.x, (double)a.y, (double)a.z);
}

/* IEEE 754 makes this the same everywhere, as for rc_floor_sqrt(). */
static int64_t length_of(rc_ivec a)
{
    return (int64_t)rc_vec_length(real_vector(a));
}

/* The cone's width, over the cosine at which it meets the triangle, times the texels in a unit of length. */
int32_t rc_lod_in_mirror(rc_ray_cone cone, const rc_mirrored_hit *hit, const rc_triangle_uvs *uvs,
                         const rc_texture_sampler *sampler)
{
    const rc_ivec to_second = rc_ivec_sub(hit->corners[1], hit->corners[0]),
                  to_third = rc_ivec_sub(hit->corners[2], hit->corners[0]);
    double steepest = 0; /* of the gradients of u and v, times the length of the normal */
    for (int axis = 0; axis < 2; axis++)
        steepest = fmax(steepest,
                        rc_vec_length(rc_vec_sub(
                            rc_vec_scale(real_vector(to_third), texels_between(uvs, sampler, axis, 0, 1)),
                            rc_vec_scale(real_vector(to_second), texels_between(uvs, sampler, axis, 0, 2)))));
    const rc_ivec ray = rc_ivec_sub(hit->position, hit->mirror);
    const rc_int128 facing = rc_ivec_wide_dot(rc_ivec_cross(to_second, to_third), ray);
    const int32_t width =
        cone.width +
        (cone.parallel ? 0 : rc_log2(length_of(rc_ivec_sub(hit->mirror, hit->eye)) + length_of(ray)));
    return width + rc_log2(length_of(ray)) - rc_log2(RC_MAX(facing, -facing)) + log2_of_real(steepest);
}
