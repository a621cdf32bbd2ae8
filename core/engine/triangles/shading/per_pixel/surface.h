/* Barycentric interpolation of a triangle's position, normal and colours, which gives a shading point. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SURFACE_H

#include "core/engine/triangles/prepared.h"
#include "core/engine/triangles/shading/per_pixel/lighting.h"

enum { RC_NORMAL_BARYCENTRIC_BITS = 14 };

rc_ivec rc_surface_position(const rc_prepared_scene *prepared, const rc_surface_point *at);
rc_ivec rc_surface_normal(const rc_prepared_scene *prepared, const rc_surface_point *at);
rc_shading_point rc_shading_point_at(const rc_prepared_scene *prepared, const rc_surface_point *at);

static inline rc_color rc_color_mapped(const uint8_t table[256], rc_color color)
{
    return RC_RGB(table[color & 0xff], table[color >> 8 & 0xff], table[color >> 16]);
}

/* The normal on the viewer's side, in Q.29, is first + to_second * second + to_third * third, for barycentric
 * coordinates with RC_NORMAL_BARYCENTRIC_BITS. */
typedef struct rc_normal_plane {
    rc_ivec first, to_second, to_third;
} rc_normal_plane;

static inline rc_ivec rc_flat_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle,
                                     bool front)
{
    return rc_ivec_times(rc_ivec_scale_to_bits(rc_face_normal(prepared, triangle), 29), front ? 1 : -1);
}

static inline rc_normal_plane rc_normal_plane_of(const rc_prepared_scene *prepared,
                                                 const rc_triangle *triangle, bool front)
{
    if (triangle->normals[0] == RC_NO_INDEX)
        return (rc_normal_plane){.first = rc_flat_normal(prepared, triangle, front)};
    rc_ivec corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_times(rc_ivec_load(prepared->normals[triangle->normals[i]]), front ? 1 : -1);
    const int dropped = 24 + RC_NORMAL_BARYCENTRIC_BITS - 29;
    return (rc_normal_plane){rc_ivec_times(corners[0], 1 << (29 - 24)),
                             rc_ivec_shift_down(rc_ivec_sub(corners[1], corners[0]), dropped),
                             rc_ivec_shift_down(rc_ivec_sub(corners[2], corners[0]), dropped)};
}

#endif
