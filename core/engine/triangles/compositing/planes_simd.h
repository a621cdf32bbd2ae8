/* planes.h for a vector of pixels. Doubles hold its integers exactly, so nothing needs a fallback. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_PLANES_SIMD_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_PLANES_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/compositing/planes.h"

/* A vector's worth of integers of up to 53 bits. */
typedef struct rc_dividends {
    rc_doubles half[2];
} rc_dividends;

RC_INLINE rc_dividends rc_dividends_of(int64_t value, int64_t factor, rc_ints x)
{
    return (rc_dividends){{(double)value + (double)factor * rc_to_doubles(x, 0),
                           (double)value + (double)factor * rc_to_doubles(x, 1)}};
}

RC_INLINE rc_dividends rc_same_dividends(int64_t value)
{
    const rc_doubles all = (double)value - (rc_doubles){0};
    return (rc_dividends){{all, all}};
}

/* For a plane that fits 32 bits. */
RC_INLINE rc_ints rc_plane_at_lanes(rc_fixed_plane plane, rc_ints x, rc_ints y)
{
    return (int32_t)plane.value + (int32_t)plane.across * x + (int32_t)plane.down * y;
}

/* rc_quotient() */
RC_INLINE rc_ints rc_quotients(rc_dividends dividends, rc_ints divisors)
{
    const rc_ints positive = rc_max(divisors, rc_broadcast(1));
    const rc_doubles least = (double)-RC_MAX_QUOTIENT - (rc_doubles){0};
    rc_doubles found[2];
    for (int half = 0; half < 2; half++) {
        const rc_doubles quotient = rc_doubles_floor(dividends.half[half] / rc_to_doubles(positive, half));
        found[half] = -rc_doubles_max(-rc_doubles_max(quotient, least), least);
    }
    return rc_truncate_doubles(found[0], found[1]);
}

RC_INLINE rc_ints rc_clamp(rc_ints values, int32_t low, int32_t high)
{
    return rc_min(rc_max(values, rc_broadcast(low)), rc_broadcast(high));
}

#endif
