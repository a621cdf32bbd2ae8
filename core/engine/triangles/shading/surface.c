#include "core/engine/triangles/shading/surface.h"

rc_place rc_place_from(const rc_triangle *triangle, const rc_wide weights[3], bool front)
{
    const rc_wide second = RC_MAX(weights[1], 0), third = RC_MAX(weights[2], 0);
    const rc_wide sum = RC_MAX(RC_MAX(weights[0], 0) + second + third, 1);
    return (rc_place){triangle, (int64_t)((second << RC_SHARE_BITS) / sum),
                      (int64_t)((third << RC_SHARE_BITS) / sum), front};
}

static inline int64_t blend(const rc_place *at, int64_t first, int64_t second, int64_t third)
{
    const rc_wide change = (rc_wide)(second - first) * at->second + (rc_wide)(third - first) * at->third;
    return first + (int64_t)((change + RC_Q30_ONE / 2) >> 30);
}

rc_ivec rc_surface_position(const rc_stage *stage, const rc_place *at)
{
    const uint32_t *corners = at->triangle->positions;
    const rc_ivec32 a = stage->points[corners[0]], b = stage->points[corners[1]],
                    c = stage->points[corners[2]];
    return rc_ivec_of(blend(at, a.x, b.x, c.x), blend(at, a.y, b.y, c.y), blend(at, a.z, b.z, c.z));
}

static rc_color texture_color(const rc_stage *stage, const rc_material_instance *finish, const rc_place *at)
{
    const uint32_t *corners = at->triangle->uvs;
    if (corners[0] == RC_NO_INDEX)
        return rc_texture_color(finish, 0, 0);
    const rc_fixed_uv a = stage->uvs[corners[0]], b = stage->uvs[corners[1]], c = stage->uvs[corners[2]];
    return rc_texture_color(finish, (uint32_t)blend(at, a.u, b.u, c.u), (uint32_t)blend(at, a.v, b.v, c.v));
}

static rc_color base_color(const rc_stage *stage, const rc_material_instance *finish, const rc_place *at)
{
    if (finish->material.texture)
        return texture_color(stage, finish, at);
    if (!finish->vertex_colors)
        return finish->material.color;
    const rc_color *colors = stage->geometry.mesh.colors.items;
    const uint32_t *corners = at->triangle->positions;
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |=
            (rc_color)blend(at, rc_color_channel(colors[corners[0]], i),
                            rc_color_channel(colors[corners[1]], i), rc_color_channel(colors[corners[2]], i))
            << 8 * i;
    return color;
}

rc_ivec rc_surface_normal(const rc_stage *stage, const rc_place *at)
{
    const rc_normal_plane plane = rc_normal_plane_of(stage, at->triangle, at->front);
    const int dropped = RC_SHARE_BITS - RC_NORMAL_SHARE_BITS;
    const rc_ivec normal =
        rc_ivec_add(plane.first, rc_ivec_add(rc_ivec_times(plane.to_second, at->second >> dropped),
                                             rc_ivec_times(plane.to_third, at->third >> dropped)));
    return normal.x | normal.y | normal.z ? normal : rc_flat_normal(stage, at->triangle, at->front);
}

rc_spot rc_surface_spot(const rc_stage *stage, const rc_place *at)
{
    const rc_color base = base_color(stage, stage->looks[at->triangle->material_instance].finish, at);
    return (rc_spot){rc_ivec_store(rc_surface_position(stage, at)),
                     rc_ivec_store(rc_surface_normal(stage, at)), rc_color_mapped(stage->base_cut, base),
                     UINT32_MAX};
}
