/* Plane equations: values that are linear on the screen. They are set up in doubles, as a pose is, and turned
 * into integers for a small area. A pixel's depth or texel is then the quotient of two of them, which is
 * perspective-correct. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_PLANES_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_PLANES_H

#include "core/engine/triangles/tiles.h"

/* Dividends stay within 2^51 and divisors within 2^24, so that dividing in doubles rounds down to the same
 * integer. A divisor's plane has 6 more bits. */
enum { RC_DIVISOR_BITS = 24, RC_DIVISOR_FRACTION_BITS = 6, RC_MAX_QUOTIENT = 1 << 30 };
#define RC_MAX_DIVIDEND 0x1p51

/* The widest SIMD vector may reach this many pixels past an area. */
enum { RC_OVERSHOOT = 16 };

/* The value at one pixel, and its change per pixel in x and y. */
typedef struct rc_real_plane {
    double value, across, down;
} rc_real_plane;

typedef struct rc_fixed_plane {
    int64_t value, across, down;
} rc_fixed_plane;

/* The x, y and z of each pixel's ray in the world, for one unit of depth, from pixel (0, 0). */
typedef struct rc_view_rays {
    rc_real_plane axis[3];
} rc_view_rays;

static inline rc_real_plane rc_plane_sum(double a, rc_real_plane first, double b, rc_real_plane second)
{
    return (rc_real_plane){a * first.value + b * second.value, a * first.across + b * second.across,
                           a * first.down + b * second.down};
}

/* From pixel (0, 0) to the area's top left one. */
static inline rc_real_plane rc_plane_moved_to(rc_real_plane plane, rc_rect area)
{
    plane.value += plane.across * area.left + plane.down * area.top;
    return plane;
}

/* The factor that keeps the plane within `limit` over the area, at whose corner it starts. */
static inline double rc_plane_fit(rc_real_plane plane, rc_rect area, double limit)
{
    const double largest = fabs(plane.value) + fabs(plane.across) * (area.right - area.left + RC_OVERSHOOT) +
                           fabs(plane.down) * (area.bottom - area.top + 1);
    return limit / RC_MAX(largest, 1e-100);
}

static inline rc_fixed_plane rc_plane_fixed(rc_real_plane plane, double scale)
{
    return (rc_fixed_plane){rc_round(plane.value * scale), rc_round(plane.across * scale),
                            rc_round(plane.down * scale)};
}

static inline int64_t rc_plane_at(rc_fixed_plane plane, int x, int y)
{
    return plane.value + plane.across * x + plane.down * y;
}

static inline rc_fixed_plane rc_divisor_plane(rc_real_plane plane, double scale)
{
    return rc_plane_fixed(plane, scale * (1 << RC_DIVISOR_FRACTION_BITS));
}

static inline int32_t rc_divisor_at(rc_fixed_plane plane, int x, int y)
{
    return (int32_t)(rc_plane_at(plane, x, y) >> RC_DIVISOR_FRACTION_BITS);
}

/* `value` must not be negative. */
static inline int64_t rc_dividend_from(double value)
{
    return rc_round(RC_MIN(value, RC_MAX_DIVIDEND));
}

/* Rounded down and saturated. A divisor below 1 counts as 1. */
static inline int32_t rc_quotient(int64_t dividend, int64_t divisor)
{
    const int64_t quotient = rc_floor_div(dividend, RC_MAX(divisor, 1));
    return (int32_t)RC_CLAMP(quotient, -RC_MAX_QUOTIENT, RC_MAX_QUOTIENT);
}

#endif
