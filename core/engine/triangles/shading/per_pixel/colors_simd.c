#include "core/engine/triangles/shading/per_pixel/colors_simd.h"

#include "core/engine/triangles/texturing/uv_simd.h"
#include "core/image/colors_simd.h"

RC_INLINE rc_uints vertex_colors(const rc_mesh *mesh, const rc_triangle *triangle, const rc_barycentrics *at)
{
    rc_uints colors = {0};
    for (int channel = 0; channel < 3; channel++) {
        int64_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = rc_color_channel(mesh->colors.items[triangle->positions[i]], channel);
        colors |= rc_interpolate_lanes(at, corners[0], corners[1] - corners[0], corners[2] - corners[0])
                  << 8 * channel;
    }
    return colors;
}

void RC_WITH_ISA(rc_surface_color_lanes)(const rc_prepared_scene *prepared, const rc_triangle *triangle,
                                         const rc_barycentrics *at, rc_ints lods, rc_color_lanes *out)
{
    const rc_compiled_material *material = &prepared->materials[triangle->material_instance];
    const rc_texture_sampler *base = material->textures->base, *emission = material->textures->emission;
    rc_uints bases = material->tint + (rc_uints){0};
    out->emissions = material->emission + (rc_uints){0};
    if (base || emission) {
        const rc_triangle_uvs corners = rc_triangle_uvs_of(prepared->uvs, triangle);
        const rc_uv_lanes uvs = rc_uvs_at(&corners, (base ? base : emission)->wrap, at);
        if (base) {
            rc_uints texels = RC_WITH_ISA(rc_texture_sample_lanes)(base, uvs.u, uvs.v, lods);
            if (material->instance->side_shaded)
                texels = texels >> 1 & 0x7f7f7f;
            bases = material->tint == RC_WHITE ? texels : rc_colors_product(bases, texels);
        }
        if (emission)
            out->emissions = rc_colors_product(
                out->emissions, RC_WITH_ISA(rc_texture_sample_lanes)(
                                    emission, uvs.u, uvs.v, lods + material->textures->emission_lod_bias));
    }
    if (material->instance->vertex_colors)
        bases = rc_colors_product(bases, vertex_colors(&prepared->geometry.mesh, triangle, at));
    out->bases = rc_colors_quantize(bases, prepared->options.base_bits);
}
