#include "core/engine/triangles/shading/per_pixel/colors_simd.h"

#include "core/image/colors_simd.h"

RC_INLINE rc_uints texels_at(const rc_batch *batch, int first, const rc_texture_sampler *sampler,
                             int32_t lod_bias)
{
    return RC_WITH_ISA(rc_texture_sample_lanes)(sampler, RC_UINTS(batch->uvs[0], first),
                                                RC_UINTS(batch->uvs[1], first),
                                                RC_INTS(batch->lods, first) + lod_bias);
}

/* Sampling has a loop of its own, so that the processor overlaps the gathers. */
static void find_bases(rc_batch *batch)
{
    const rc_compiled_material *material = batch->material;
    const rc_texture_sampler *texture = material->textures->base;
    const int count = batch->count;
    for (int i = 0; texture && i < count; i += RC_LANES)
        RC_UINTS(batch->bases, i) = texels_at(batch, i, texture, 0);
    for (int i = 0; i < count; i += RC_LANES) {
        rc_uints bases = material->tint + (rc_uints){0};
        if (texture) {
            rc_uints texels = RC_UINTS(batch->bases, i);
            if (material->instance->side_shaded)
                texels = texels >> 1 & 0x7f7f7f;
            bases = material->tint == RC_WHITE ? texels : rc_colors_product(bases, texels);
        }
        if (material->instance->vertex_colors)
            bases = rc_colors_product(bases, RC_UINTS(batch->vertex_colors, i));
        RC_UINTS(batch->bases, i) = rc_colors_quantize(bases, batch->prepared->options.base_bits);
    }
}

void RC_WITH_ISA(rc_color_batch)(rc_batch *batch)
{
    const rc_compiled_material *material = batch->material;
    const rc_material_textures *textures = material->textures;
    for (int i = 0; material->one_color && i < batch->count; i += RC_LANES)
        RC_UINTS(batch->bases, i) = material->base + (rc_uints){0};
    if (!material->one_color) {
        rc_batch_set_color_inputs(batch, batch->count, &(rc_color_inputs){0});
        find_bases(batch);
    }
    for (int i = 0; material->emission && i < batch->count; i += RC_LANES) {
        rc_uints emissions = material->emission + (rc_uints){0};
        if (textures->emission)
            emissions = rc_colors_product(
                emissions, texels_at(batch, i, textures->emission, textures->emission_lod_bias));
        RC_UINTS(batch->emissions, i) = emissions;
    }
}
