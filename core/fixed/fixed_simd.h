/* rc_scale() and rc_reciprocal() in SIMD, with the same results. */
#ifndef RC_FIXED_FIXED_SIMD_H
#define RC_FIXED_FIXED_SIMD_H

#include "core/base/simd.h"
#include "core/fixed/newton.h"

RC_INLINE rc_uints rc_broadcast_uint(uint32_t value)
{
    return (rc_uints){0} + value;
}

RC_INLINE rc_uints rc_simd_scale_each(rc_uints a, rc_uints b, rc_uints shifts)
{
    const rc_ulongs before_last = (rc_ulongs)(shifts - 1);
    const rc_ulongs even = rc_uints_multiply_even(a, b),
                    odd = rc_uints_multiply_even((rc_uints)((rc_ulongs)a >> 32),
                                                 (rc_uints)((rc_ulongs)b >> 32));
    const rc_ulongs first = ((even >> (before_last & UINT32_MAX)) + 1) >> 1,
                    second = ((odd >> (before_last >> 32)) + 1) >> 1;
    const rc_ints low = (rc_ints)((first & UINT32_MAX) | second << 32),
                  high = (rc_ints)(first >> 32 | (second & ~(uint64_t)UINT32_MAX));
    return (rc_uints)rc_select(rc_equal(high, rc_broadcast(0)), low, rc_broadcast(-1));
}

RC_INLINE rc_uints rc_simd_scale(rc_uints a, rc_uints b, int shift)
{
    return rc_simd_scale_each(a, b, rc_broadcast_uint((uint32_t)shift));
}

/* rc_scale() with a shift of 31, for a product that cannot saturate. */
RC_INLINE rc_uints rc_simd_times_q31(rc_uints a, rc_uints b)
{
    const rc_ulongs even = rc_uints_multiply_even(a, b) + (1u << 30),
                    odd = rc_uints_multiply_even((rc_uints)((rc_ulongs)a >> 32),
                                                 (rc_uints)((rc_ulongs)b >> 32)) +
                          (1u << 30);
    return (rc_uints)(even >> 31 | (odd << 1 & ~(uint64_t)UINT32_MAX));
}

/* For lanes below 2^31. */
RC_INLINE rc_uints rc_simd_reciprocal(rc_uints x, int bits)
{
    const rc_uints nonzero = (rc_uints)rc_max((rc_ints)x, rc_broadcast(1));
    const rc_uints shifts = (rc_uints)rc_leading_zeros((rc_ints)nonzero) & ~1u, m = nonzero << shifts;
    /* Gathers the four bytes that end at each guess, which keeps the loads inside the table. */
    rc_uints y = rc_gather(rc_newton_guesses, (m >> 26) - 3) >> 24 << 23;
#pragma GCC unroll 2
    for (int i = 0; i < RC_NEWTON_STEPS; i++)
        y = rc_simd_times_q31(y, (3u << 30) - rc_simd_times_q31(m, rc_simd_times_q31(y, y)));
    const rc_uints result = rc_simd_scale_each(y, y, (uint32_t)(92 - bits) - shifts);
    return (rc_uints)rc_select(rc_equal((rc_ints)x, rc_broadcast(0)), rc_broadcast(-1), (rc_ints)result);
}

#endif
