/* Vectors of colours. */
#ifndef RC_IMAGE_COLORS_SIMD_H
#define RC_IMAGE_COLORS_SIMD_H

#include "core/base/simd.h"

/* As rc_color_quantize(). */
RC_INLINE rc_uints rc_colors_quantize(rc_uints colors, int bits)
{
    if (bits >= 8)
        return colors;
    colors &= (0xff00u >> bits & 0xff) * 0x010101;
    for (; bits < 8; bits *= 2)
        colors |= colors >> bits & (0xffu >> bits) * 0x010101;
    return colors;
}

/* rc_color_product() */
RC_INLINE rc_uints rc_colors_product(rc_uints a, rc_uints b)
{
    const rc_u16s even = ((rc_u16s)a & 0xff) * ((rc_u16s)b & 0xff) + 128,
                  odd = ((rc_u16s)a >> 8) * ((rc_u16s)b >> 8) + 128;
    return (rc_uints)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

/* rc_color_sum() */
RC_INLINE rc_uints rc_colors_sum(rc_uints a, rc_uints b)
{
    return (rc_uints)rc_bytes_min((rc_u8s)a, (rc_u8s)~b) + b;
}

/* Stores the first `count` lanes as indices or colours, and nothing past them. */
RC_INLINE void rc_pixels_store(uint8_t *out, rc_uints values, int count, int channels)
{
    uint8_t whole[3 * RC_LANES];
    if (channels == 1)
        rc_store_bytes(count == RC_LANES ? out : whole, values);
    else
        rc_store_triples(count == RC_LANES ? out : whole, values);
    if (count < RC_LANES)
        memcpy(out, whole, (size_t)count * (size_t)channels);
}

#endif
