/* Texture addressing in SIMD. A coordinate is a Q0.32 fraction of the texture. */
#ifndef RC_ENGINE_COLUMNS_TEXELS_SIMD_H
#define RC_ENGINE_COLUMNS_TEXELS_SIMD_H

#include "core/engine/columns/surfaces.h"
#include "core/image/bilinear_simd.h"

/* For a size that is a power of two above 1, the shift that takes a coordinate to its texel; otherwise 0. */
RC_INLINE uint32_t rc_texel_shift(uint32_t count)
{
    return count > 1 && !(count & (count - 1)) ? (uint32_t)__builtin_clz(count) + 1 : 0;
}

/* coordinate * count >> 32 */
RC_INLINE rc_uints rc_texels_at(rc_uints coordinate, uint32_t count)
{
    return ((coordinate >> 16) * count + ((coordinate & 0xffff) * count >> 16)) >> 16;
}

RC_INLINE rc_texel_pairs rc_texel_pairs_at(rc_uints coordinate, uint32_t count, bool clamped)
{
    return rc_texel_pairs_around(coordinate >> 8, (rc_uints)rc_broadcast((int32_t)count), clamped);
}

#endif
