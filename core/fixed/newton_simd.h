/* rc_scale() and rc_newton_root() in SIMD. */
#ifndef RC_FIXED_NEWTON_SIMD_H
#define RC_FIXED_NEWTON_SIMD_H

#include "core/base/simd.h"
#include "core/fixed/newton.h"

/* rc_scale() on the low halves of long lanes, for a shift up to 32 and a result that does not saturate. */
RC_INLINE rc_ulongs rc_scale_longs(rc_ulongs a, rc_ulongs b, int shift)
{
    return (rc_uints_multiply_even((rc_uints)a, (rc_uints)b) + ((uint64_t)1 << (shift - 1))) >> shift;
}

/* The same on all lanes. */
RC_INLINE rc_uints rc_scale_lanes(rc_uints a, rc_uints b, int shift)
{
    return rc_low_halves(rc_scale_longs((rc_ulongs)a, (rc_ulongs)b, shift),
                         rc_scale_longs(rc_widened(a, 1), rc_widened(b, 1), shift));
}

/* The first guesses are computed as their table was, which is quicker than a look-up. None is within 1/1000
 * of rounding the other way. */
RC_INLINE rc_uints rc_newton_roots(rc_uints m)
{
    const rc_uints guesses =
        (rc_uints)rc_truncate(rc_approximate_rsqrt(rc_to_floats((rc_ints)(m >> 26)) + 0.5f) * 1024 + 0.5f)
        << 23;
    rc_ulongs roots[2];
    for (int odd = 0; odd < 2; odd++) {
        rc_ulongs y = rc_widened(guesses, odd);
        for (int i = 0; i < RC_NEWTON_STEPS; i++)
            y = rc_scale_longs(
                y, (3u << 30) - rc_scale_longs(rc_widened(m, odd), rc_scale_longs(y, y, 31), 31), 31);
        roots[odd] = y;
    }
    return rc_low_halves(roots[0], roots[1]);
}

#endif
