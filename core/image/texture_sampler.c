#include "core/image/texture_sampler.h"

#include "core/image/sample.h"

rc_status rc_texture_sampler_create(rc_arena *arena, const rc_image *texture, rc_filter filter,
                                    const rc_wrap wrap[2], const rc_holes *holes,
                                    const rc_texture_sampler **out, rc_error *err)
{
    rc_texture_sampler *sampler;
    RC_NEW(arena, sampler, 1, err);
    *sampler = (rc_texture_sampler){filter, {wrap[0], wrap[1]}, .levels = {*texture}};
    *out = sampler;
    if (filter == RC_TRILINEAR)
        sampler->last_level = rc_bit_length((uint64_t)RC_MAX(texture->width, texture->height)) - 1;
    /* SIMD code reads four bytes at a time, which a single RGB texel does not have. */
    if (sampler->last_level > 0 || (holes && filter != RC_NEAREST) || texture->width * texture->height == 1)
        RC_TRY(rc_mipmaps_build(arena, texture, holes, sampler->last_level + 1, sampler->levels, err));
    for (int i = 1; i <= sampler->last_level; i++)
        sampler->starts[i] = (uint32_t)((sampler->levels[i].pixels - sampler->levels[0].pixels) / 4);
    return RC_OK;
}

rc_color rc_texture_sample(const rc_texture_sampler *sampler, int64_t u, int64_t v, int32_t lod)
{
    const rc_image *level = sampler->levels;
    if (sampler->filter == RC_NEAREST)
        return rc_image_color(level, rc_nearest_texel(u, level->width, sampler->wrap[0]),
                              rc_nearest_texel(v, level->height, sampler->wrap[1]));
    lod = RC_CLAMP(lod, 0, sampler->last_level << RC_LOD_BITS);
    level += lod >> RC_LOD_BITS;
    const rc_color finer = rc_sample_wrapped(level, u, v, sampler->wrap);
    const uint32_t one = 1 << RC_LEVEL_WEIGHT_BITS,
                   weight = (uint32_t)lod >> (RC_LOD_BITS - RC_LEVEL_WEIGHT_BITS) & (one - 1);
    if (weight == 0)
        return finer;
    const rc_color coarser = rc_sample_wrapped(level + 1, u, v, sampler->wrap);
    return RC_BLEND_LEVELS(finer, coarser, weight);
}
