/* rc_sky_color() for a vector of rays. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_SKY_SIMD_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_SKY_SIMD_H

#include "core/engine/triangles/compositing/planes_simd.h"
#include "core/engine/triangles/compositing/sky.h"

/* `sign` is 0, or -1 to negate. */
RC_INLINE rc_ints rc_with_sign(rc_ints values, rc_ints sign)
{
    return (values ^ sign) - sign;
}

RC_INLINE rc_uints rc_sky_colors(const rc_panorama *sky, const rc_ints ray[3])
{
    const rc_texels *texels = &sky->texels;
    const rc_ints behind = ray[0] >> 31;
    rc_ints x = rc_with_sign(ray[0], behind), z = rc_with_sign(ray[2], behind);
    rc_uints yaw = (rc_uints)behind << 31;
    for (int i = 0; i < RC_CORDIC_STEPS; i++) {
        const rc_ints sign = z >> 31, old_x = x;
        x += rc_with_sign(z >> i, sign);
        z -= rc_with_sign(old_x >> i, sign);
        yaw += (rc_uints)rc_with_sign(rc_broadcast((int32_t)sky->angles[i]), sign);
    }
    const rc_uints column = (yaw >> (32 - RC_SKY_YAW_BITS)) * (uint32_t)texels->width >> RC_SKY_YAW_BITS;
    rc_dividends drop = rc_dividends_of(0, -sky->half_rows_per_slope, ray[1]);
    for (int half = 0; half < 2; half++)
        drop.half[half] *= 1.0 / (1 << RC_SKY_SLOPE_BITS);
    const rc_ints row = rc_clamp((texels->height + rc_quotients(drop, x)) >> 1, 0, texels->height - 1);
    return rc_gather(texels->colors, ((rc_uints)(row * texels->width) + column) * 4);
}

#endif
