/* Unit vectors in Q.14, with two 16-bit numbers in each lane. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PACKED_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_PACKED_SIMD_H

#include "core/base/simd.h"

/* A vector's x and y, and its z and 0. */
typedef struct rc_packed {
    rc_ints xy, z;
} rc_packed;

/* Packs the top 16 bits of each component. */
RC_INLINE rc_packed rc_pack(rc_uints x, rc_uints y, rc_uints z)
{
    return (rc_packed){(rc_ints)(x >> 16 | (y & ~(uint32_t)UINT16_MAX)), (rc_ints)(z >> 16)};
}

/* Copies each lane's low 16 bits into its high 16. */
RC_INLINE rc_ints rc_duplicate_low_half(rc_ints low)
{
    return (rc_ints)(((rc_uints)low & UINT16_MAX) | (rc_uints)low << 16);
}

/* These three wrap on overflow. */
RC_INLINE rc_ints rc_packed_dot(rc_packed a, rc_packed b)
{
    return (rc_ints)((rc_uints)rc_dot_pairs(a.xy, b.xy) + (rc_uints)rc_dot_pairs(a.z, b.z));
}

RC_INLINE rc_packed rc_packed_add(rc_packed a, rc_packed b)
{
    return (rc_packed){(rc_ints)((rc_u16s)a.xy + (rc_u16s)b.xy), (rc_ints)((rc_u16s)a.z + (rc_u16s)b.z)};
}

RC_INLINE rc_packed rc_packed_sub(rc_packed a, rc_packed b)
{
    return (rc_packed){(rc_ints)((rc_u16s)a.xy - (rc_u16s)b.xy), (rc_ints)((rc_u16s)a.z - (rc_u16s)b.z)};
}

/* rc_times_q15() */
RC_INLINE rc_packed rc_packed_times(rc_packed a, rc_ints factor)
{
    return (rc_packed){rc_multiply_q15(a.xy, rc_duplicate_low_half(factor)), rc_multiply_q15(a.z, factor)};
}

/* rc_highlight_step() */
RC_INLINE rc_uints rc_highlight_steps(rc_packed a, rc_packed b, int shift, int most)
{
    const rc_packed apart = rc_packed_sub(a, b);
    return rc_uints_min((rc_uints)rc_packed_dot(apart, apart) * 2 >> shift, (rc_uints)rc_broadcast(most));
}

#endif
