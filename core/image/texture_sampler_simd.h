/* wrap.h, holes.h and texture_sampler.h in SIMD. Coordinates are their low 32 bits, so one that is clamped to
 * the edge must be within 128 textures of it. */
#ifndef RC_IMAGE_TEXTURE_SAMPLER_SIMD_H
#define RC_IMAGE_TEXTURE_SAMPLER_SIMD_H

#include "core/image/bilinear_simd.h"
#include "core/image/texture_sampler.h"

RC_INLINE rc_uints rc_wrap_lanes(rc_uints coordinate, rc_wrap wrap)
{
    if (wrap == RC_CLAMP_TO_EDGE)
        return (rc_uints)rc_min(rc_max((rc_ints)coordinate, rc_broadcast(0)), rc_broadcast(RC_Q24_ONE - 1));
    if (wrap == RC_MIRRORED_REPEAT)
        coordinate ^= (rc_uints)((rc_ints)(coordinate << 7) >> 31);
    return coordinate & (RC_Q24_ONE - 1);
}

RC_INLINE rc_uints rc_nearest_texels(rc_uints coordinate, int count, rc_wrap wrap)
{
    return rc_in_texels(rc_wrap_lanes(coordinate, wrap), (rc_uints)rc_broadcast(count)) >> RC_WEIGHT_BITS;
}

/* The index of the nearest texel of a picture. */
RC_INLINE rc_uints rc_nearest_indices(rc_uints u, rc_uints v, int width, int height, const rc_wrap wrap[2])
{
    return rc_nearest_texels(v, height, wrap[1]) * (uint32_t)width + rc_nearest_texels(u, width, wrap[0]);
}

/* rc_holes_has() */
RC_INLINE rc_mask rc_holes_have(const rc_holes *holes, rc_uints indices)
{
    return rc_greater((rc_ints)(rc_gather(holes->bits, indices >> 5 << 2) >> (indices & 31) & 1),
                      rc_broadcast(0));
}

/* rc_texture_sample() */
rc_uints RC_WITH_ISA(rc_texture_sample_lanes)(const rc_texture_sampler *sampler, rc_uints u, rc_uints v,
                                              rc_ints lod);

#endif
