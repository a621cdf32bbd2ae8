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

int32_t rc_mirrored_lod(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                        const rc_surface_point *at, rc_ivec mirror)
{
    const rc_texture_sampler *sampler = prepared->textures[at->triangle->material_instance].mipmapped;
    if (!sampler)
        return 0;
    rc_mirrored_hit hit = {.eye = frame->eye, .mirror = mirror};
    for (int i = 0; i < 3; i++)
        hit.corners[i] = rc_ivec_load(prepared->points[at->triangle->positions[i]]);
    for (int axis = 0; axis < 3; axis++)
        hit.position.axis[axis] = rc_interpolate(at, hit.corners[0].axis[axis], hit.corners[1].axis[axis],
                                                 hit.corners[2].axis[axis]);
    const rc_triangle_uvs uvs = rc_triangle_uvs_of(prepared->uvs, at->triangle);
    return rc_lod_in_mirror(frame->cone, &hit, &uvs, sampler);
}
