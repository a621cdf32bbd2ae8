/* Steps of 64 bits on lanes of 32. The even lanes make one vector of long lanes, and the odd lanes another.
 */
#ifndef RC_BASE_SIMD_LONGS_H
#define RC_BASE_SIMD_LONGS_H

#include "core/base/simd/integers.h"

/* Zero-extends the even or the odd lanes. */
RC_INLINE rc_ulongs rc_widened(rc_uints a, int odd)
{
    if (odd)
        return (rc_ulongs)a >> 32;
    return (rc_ulongs)a & UINT32_MAX;
}

/* The inverse: the low 32 bits of each. */
RC_INLINE rc_uints rc_low_halves(rc_ulongs even, rc_ulongs odd)
{
    return (rc_uints)((even & UINT32_MAX) | odd << 32);
}

/* The signed products of the even or the odd lanes. */
RC_INLINE rc_longs rc_products(rc_ints a, rc_ints b, int odd)
{
    return odd ? rc_multiply_even((rc_ints)((rc_ulongs)a >> 32), (rc_ints)((rc_ulongs)b >> 32))
               : rc_multiply_even(a, b);
}

#endif
