/* ivec.h in SIMD, for vectors of 32 bits. */
#ifndef RC_ENGINE_TRIANGLES_IVEC_SIMD_H
#define RC_ENGINE_TRIANGLES_IVEC_SIMD_H

#include "core/base/simd.h"

/* rc_ivec_scale_to_bits() */
RC_INLINE void rc_scale_lanes_to_bits(rc_ints v[3], int bits)
{
    const rc_ints any = (v[0] ^ v[0] >> 31) | (v[1] ^ v[1] >> 31) | (v[2] ^ v[2] >> 31);
    const rc_uints spare = (rc_uints)(rc_leading_zeros(any | 1) - rc_min(any, rc_broadcast(1)));
    for (int i = 0; i < 3; i++)
        v[i] = (rc_ints)((rc_uints)v[i] << spare) >> (31 - bits);
}

#endif
