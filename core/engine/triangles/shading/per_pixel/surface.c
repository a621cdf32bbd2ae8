#include "core/engine/triangles/shading/per_pixel/surface.h"

rc_surface_point rc_surface_point_from(const rc_triangle *triangle, const rc_int128 edge_values[3],
                                       bool front)
{
    const rc_int128 second = RC_MAX(edge_values[1], 0), third = RC_MAX(edge_values[2], 0);
    const rc_int128 sum = RC_MAX(RC_MAX(edge_values[0], 0) + second + third, 1);
    return (rc_surface_point){triangle, (int64_t)((second << RC_BARYCENTRIC_BITS) / sum),
                              (int64_t)((third << RC_BARYCENTRIC_BITS) / sum), front};
}

static inline int64_t interpolate(const rc_surface_point *at, int64_t first, int64_t second, int64_t third)
{
    const rc_int128 change =
        (rc_int128)(second - first) * at->second + (rc_int128)(third - first) * at->third;
    return first + (int64_t)((change + RC_Q30_ONE / 2) >> 30);
}

rc_ivec rc_surface_position(const rc_prepared_scene *prepared, const rc_surface_point *at)
{
    const uint32_t *corners = at->triangle->positions;
    const rc_ivec32 a = prepared->points[corners[0]], b = prepared->points[corners[1]],
                    c = prepared->points[corners[2]];
    return rc_ivec_of(interpolate(at, a.x, b.x, c.x), interpolate(at, a.y, b.y, c.y),
                      interpolate(at, a.z, b.z, c.z));
}

static rc_color texture_color(const rc_prepared_scene *prepared, const rc_material_instance *instance,
                              const rc_surface_point *at)
{
    const uint32_t *corners = at->triangle->uvs;
    if (corners[0] == RC_NO_INDEX)
        return rc_texture_color(instance, 0, 0);
    const rc_fixed_uv a = prepared->uvs[corners[0]], b = prepared->uvs[corners[1]],
                      c = prepared->uvs[corners[2]];
    return rc_texture_color(instance, (uint32_t)interpolate(at, a.u, b.u, c.u),
                            (uint32_t)interpolate(at, a.v, b.v, c.v));
}

static rc_color base_color(const rc_prepared_scene *prepared, const rc_material_instance *instance,
                           const rc_surface_point *at)
{
    if (instance->material.texture)
        return texture_color(prepared, instance, at);
    if (!instance->vertex_colors)
        return instance->material.color;
    const rc_color *colors = prepared->geometry.mesh.colors.items;
    const uint32_t *corners = at->triangle->positions;
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color)interpolate(at, rc_color_channel(colors[corners[0]], i),
                                       rc_color_channel(colors[corners[1]], i),
                                       rc_color_channel(colors[corners[2]], i))
                 << 8 * i;
    return color;
}

rc_ivec rc_surface_normal(const rc_prepared_scene *prepared, const rc_surface_point *at)
{
    const rc_normal_plane plane = rc_normal_plane_of(prepared, at->triangle, at->front);
    const int dropped = RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS;
    const rc_ivec normal =
        rc_ivec_add(plane.first, rc_ivec_add(rc_ivec_times(plane.to_second, at->second >> dropped),
                                             rc_ivec_times(plane.to_third, at->third >> dropped)));
    return normal.x | normal.y | normal.z ? normal : rc_flat_normal(prepared, at->triangle, at->front);
}

rc_shading_point rc_shading_point_at(const rc_prepared_scene *prepared, const rc_surface_point *at)
{
    const rc_color base =
        base_color(prepared, prepared->materials[at->triangle->material_instance].instance, at);
    return (rc_shading_point){rc_ivec_store(rc_surface_position(prepared, at)),
                              rc_ivec_store(rc_surface_normal(prepared, at)),
                              rc_color_mapped(prepared->quantize_base, base), UINT32_MAX};
}
