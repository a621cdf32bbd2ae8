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
                                         (double)setup->edges[i].axis[slope >> 1];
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

rc_ray_cone rc_ray_cone_of(bool parallel, double width, rc_ivec eye)
{
    const int dropped = parallel ? 0 : RC_MAX(rc_ivec_bit_length(eye) - 28, 1);
    return (rc_ray_cone){parallel, log2_of_real(width) + dropped * LOD_ONE, dropped,
                         rc_ivec_store(rc_ivec_shift_down(eye, parallel ? 63 : dropped))};
}

static rc_vec3 real_vector(rc_ivec a)
{
    return rc_vec((double)a.x, (double)a.y, (double)a.z);
}

rc_texel_density rc_texel_density_of(const rc_ivec corners[3], const rc_triangle_uvs *uvs,
                                     const rc_texture_sampler *sampler)
{
    const rc_ivec to_second = rc_ivec_sub(corners[1], corners[0]),
                  to_third = rc_ivec_sub(corners[2], corners[0]);
    double steepest = 0; /* the squared gradient of u or v, times the squared normal */
    for (int axis = 0; axis < 2; axis++) {
        const rc_vec3 turned =
            rc_vec_sub(rc_vec_scale(real_vector(to_third), texels_between(uvs, sampler, axis, 0, 1)),
                       rc_vec_scale(real_vector(to_second), texels_between(uvs, sampler, axis, 0, 2)));
        steepest = RC_MAX(steepest, rc_vec_dot(turned, turned));
    }
    const rc_vec3 normal = real_vector(rc_ivec_cross(to_second, to_third));
    const double inverse = 1 / fmax(rc_vec_length(normal), 1);
    rc_texel_density density = {.texels = log2_of_real(steepest * inverse * inverse) >> 1};
    for (int axis = 0; axis < 3; axis++)
        density.normal[axis] = (int32_t)rc_round(normal.axis[axis] * inverse * 0x1p14);
    return density;
}

/* A vector of under 30 bits, scaled to 14. */
typedef struct measured {
    rc_ivec scaled;
    int32_t scaled_length, length;
} measured;

static measured measure(rc_ivec vector)
{
    const int spare = __builtin_clz((uint32_t)(llabs(vector.x) | llabs(vector.y) | llabs(vector.z) | 1)) - 2;
    const rc_ivec scaled = rc_ivec_shift_down(rc_ivec_times(vector, 1 << spare), 16);
    const int32_t root = (int32_t)rc_floor_sqrt((uint32_t)rc_ivec_dot(scaled, scaled));
    return (measured){scaled, root, root << 16 >> spare};
}

/* The cone's width, over the cosine at which it meets the triangle, times the texels in a unit of length. */
int32_t rc_lod_in_mirror(const rc_ray_cone *cone, const rc_texel_density *density, rc_ivec mirror,
                         rc_ivec position)
{
    const measured ray = measure(rc_ivec_sub(position, mirror));
    const int64_t facing =
        rc_ivec_dot(ray.scaled, rc_ivec_of(density->normal[0], density->normal[1], density->normal[2]));
    const int32_t lod =
        cone->width + density->texels + rc_log2(ray.scaled_length << 14) - rc_log2(llabs(facing));
    if (cone->parallel)
        return lod;
    const measured to_eye =
        measure(rc_ivec_sub(rc_ivec_load(cone->eye), rc_ivec_shift_down(mirror, cone->dropped)));
    return lod + rc_log2(to_eye.length + (ray.length >> cone->dropped));
}
