/* rc_fog_apply() on vectors of bytes, whichever channel each is of. Even and odd bytes take turns in lanes of
 * 16 bits. */
#ifndef RC_ENGINE_COLUMNS_FOG_SIMD_H
#define RC_ENGINE_COLUMNS_FOG_SIMD_H

#include "core/base/simd.h"
#include "core/engine/columns/fog.h"

/* The weighted fog colour with the rounding, and the weight that is left. */
typedef struct rc_fog_terms {
    rc_u16s added, kept;
} rc_fog_terms;

RC_INLINE rc_fog_terms rc_fog_terms_of(rc_u16s fog, rc_u16s weights)
{
    return (rc_fog_terms){fog * weights + RC_FULL_FOG / 2, RC_FULL_FOG - weights};
}

RC_INLINE rc_u8s rc_fog_bytes(rc_u8s bytes, rc_fog_terms even, rc_fog_terms odd, int color_bits)
{
    rc_u16s pairs = (rc_u16s)bytes;
    pairs = ((pairs & 0xff) * even.kept + even.added) >> 8 | (((pairs >> 8) * odd.kept + odd.added) & 0xff00);
    if (color_bits < 8) {
        pairs &= (uint16_t)((0xff00u >> color_bits & 0xff) * 0x0101);
        for (int bits = color_bits; bits < 8; bits *= 2)
            pairs |= pairs >> bits & (uint16_t)((0xffu >> bits) * 0x0101);
    }
    return (rc_u8s)pairs;
}

#endif
