#include "core/engine/triangles/shading/per_pixel/surface.h"

#include "core/engine/triangles/shading/per_pixel/colors.h"

rc_ivec rc_surface_position(const rc_prepared_scene *prepared, const rc_surface_point *at)
{
    const uint32_t *corners = at->triangle->positions;
    const rc_ivec32 a = prepared->points[corners[0]], b = prepared->points[corners[1]],
                    c = prepared->points[corners[2]];
    return rc_ivec_of(rc_interpolate(at, a.x, b.x, c.x), rc_interpolate(at, a.y, b.y, c.y),
                      rc_interpolate(at, a.z, b.z, c.z));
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
    const rc_surface_colors colors = rc_surface_colors_at(prepared, at);
    return (rc_shading_point){
        rc_ivec_store(rc_surface_position(prepared, at)), rc_ivec_store(rc_surface_normal(prepared, at)),
        rc_color_mapped(prepared->quantize_base, colors.base), UINT32_MAX, colors.emission};
}
