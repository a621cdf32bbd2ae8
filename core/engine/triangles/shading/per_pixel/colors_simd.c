#include "core/engine/triangles/shading/per_pixel/colors_simd.h"

#include "core/image/colors_simd.h"

void RC_WITH_ISA(rc_surface_color_lanes)(const rc_prepared_scene *prepared,
                                         const rc_compiled_material *material, const rc_color_inputs *at,
                                         rc_color_lanes *out)
{
    const rc_texture_sampler *base = material->textures->base, *emission = material->textures->emission;
    rc_uints bases = material->tint + (rc_uints){0};
    out->emissions = material->emission + (rc_uints){0};
    if (base) {
        rc_uints texels = RC_WITH_ISA(rc_texture_sample_lanes)(base, at->uvs.u, at->uvs.v, at->lods);
        if (material->instance->side_shaded)
            texels = texels >> 1 & 0x7f7f7f;
        bases = material->tint == RC_WHITE ? texels : rc_colors_product(bases, texels);
    }
    if (emission)
        out->emissions = rc_colors_product(
            out->emissions,
            RC_WITH_ISA(rc_texture_sample_lanes)(emission, at->uvs.u, at->uvs.v,
                                                 at->lods + material->textures->emission_lod_bias));
    if (material->instance->vertex_colors)
        bases = rc_colors_product(bases, at->vertex_colors);
    out->bases = rc_colors_quantize(bases, prepared->options.base_bits);
}
