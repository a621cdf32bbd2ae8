#include "core/image/texture_sampler_simd.h"

/* The last texel of an RGB picture has no byte after it, so the one before is read. */
RC_INLINE rc_uints texels_at(const rc_image *texture, rc_uints indices)
{
    if (texture->channels == 4)
        return rc_gather(texture->pixels, indices << 2) & 0xffffff;
    const rc_uints before = rc_uints_min(indices, (rc_uints)rc_broadcast(1));
    return rc_gather(texture->pixels, (indices << 1) + indices - before) >> (before << 3) & 0xffffff;
}

/* For wrapped coordinates. */
RC_INLINE rc_uints bilinear(const rc_texture_sampler *sampler, rc_uints u, rc_uints v, rc_ints level)
{
    const rc_image *texture = sampler->levels;
    const rc_uints width = (rc_uints)rc_max(texture->width >> level, rc_broadcast(1)),
                   height = (rc_uints)rc_max(texture->height >> level, rc_broadcast(1));
    const rc_texel_pairs across = rc_texel_pairs_around(u, width, sampler->wrap[0] != RC_REPEAT),
                         down = rc_texel_pairs_around(v, height, sampler->wrap[1] != RC_REPEAT);
    const bool one_level = rc_mask_bits(rc_equal(level, rc_broadcast(level[0]))) == (1u << RC_LANES) - 1;
    const rc_uints start = one_level ? (rc_uints)rc_broadcast((int32_t)sampler->starts[level[0]])
                                     : rc_gather(sampler->starts, (rc_uints)level << 2);
    const rc_uints upper = start + down.first * width, lower = start + down.second * width;
    const rc_uints corners[4] = {
        texels_at(texture, upper + across.first), texels_at(texture, upper + across.second),
        texels_at(texture, lower + across.first), texels_at(texture, lower + across.second)};
    return rc_blend_bilinear(corners, across.weight, down.weight);
}

rc_uints RC_WITH_ISA(rc_texture_sample_lanes)(const rc_texture_sampler *sampler, rc_uints u, rc_uints v,
                                              rc_ints lod)
{
    const rc_image *texture = sampler->levels;
    if (sampler->filter == RC_NEAREST)
        return texels_at(texture, rc_nearest_indices(u, v, texture->width, texture->height, sampler->wrap));
    u = rc_wrap_lanes(u, sampler->wrap[0]);
    v = rc_wrap_lanes(v, sampler->wrap[1]);
    lod = rc_min(rc_max(lod, rc_broadcast(0)), rc_broadcast(sampler->last_level << RC_LOD_BITS));
    const rc_ints level = lod >> RC_LOD_BITS,
                  weight = lod >> (RC_LOD_BITS - RC_LEVEL_WEIGHT_BITS) & ((1 << RC_LEVEL_WEIGHT_BITS) - 1);
    const rc_uints finer = bilinear(sampler, u, v, level);
    if (!rc_mask_bits(rc_greater(weight, rc_broadcast(0))))
        return finer;
    const rc_uints coarser = bilinear(sampler, u, v, rc_min(level + 1, rc_broadcast(sampler->last_level)));
    return RC_BLEND_LEVELS(finer, coarser, (rc_uints)weight);
}
