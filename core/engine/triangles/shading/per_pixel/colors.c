#include "core/engine/triangles/shading/per_pixel/colors.h"

#include "core/image/color_math.h"

static rc_color vertex_color(const rc_mesh *mesh, const rc_surface_point *at)
{
    const rc_color *colors = mesh->colors.items;
    const uint32_t *corners = at->triangle->positions;
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color |= (rc_color)rc_interpolate(at, rc_color_channel(colors[corners[0]], i),
                                          rc_color_channel(colors[corners[1]], i),
                                          rc_color_channel(colors[corners[2]], i))
                 << 8 * i;
    return color;
}

rc_surface_colors rc_surface_colors_at(const rc_prepared_scene *prepared, const rc_surface_point *at)
{
    const rc_compiled_material *material = &prepared->materials[at->triangle->material_instance];
    const rc_material_textures *textures = material->textures;
    rc_surface_colors colors = {material->tint, material->emission};
    if (textures->base || textures->emission) {
        const rc_triangle_uvs corners = rc_triangle_uvs_of(prepared->uvs, at->triangle);
        const rc_fixed_uv uv = rc_uv_at(&corners, at);
        if (textures->base) {
            const rc_color texel = rc_texture_sample(textures->base, uv.u, uv.v, at->lod);
            colors.base = rc_color_product(colors.base,
                                           material->instance->side_shaded ? rc_color_halved(texel) : texel);
        }
        if (textures->emission)
            colors.emission =
                rc_color_product(colors.emission, rc_texture_sample(textures->emission, uv.u, uv.v,
                                                                    at->lod + textures->emission_lod_bias));
    }
    if (material->instance->vertex_colors)
        colors.base = rc_color_product(colors.base, vertex_color(&prepared->geometry.mesh, at));
    return colors;
}

rc_texel_density rc_triangle_density(const rc_prepared_scene *prepared, const rc_triangle *triangle)
{
    rc_ivec corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_load(prepared->points[triangle->positions[i]]);
    const rc_triangle_uvs uvs = rc_triangle_uvs_of(prepared->uvs, triangle);
    return rc_texel_density_of(corners, &uvs, prepared->textures[triangle->material_instance].mipmapped);
}
