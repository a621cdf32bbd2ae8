#include "core/fixed/fixed.h"

#include "core/base/numbers.h"

#include <math.h>

uint32_t rc_fixed_from(double value, int fraction_bits)
{
    /* Clamp before the cast: an out-of-range conversion is undefined. */
    return (uint32_t)fmin(fmax(round(ldexp(value, fraction_bits)), 0), UINT32_MAX);
}

rc_ratio rc_ratio_from(double value)
{
    int exponent;
    frexp(value, &exponent);
    const int shift = RC_CLAMP(32 - exponent, 1, 63);
    return (rc_ratio){rc_fixed_from(value, shift), shift};
}

rc_angle rc_angle_from(double degrees)
{
    return (rc_angle)llround(ldexp(fmod(degrees, 360) / 360, 32));
}

double rc_angle_degrees(rc_angle angle)
{
    return ldexp(angle, -32) * 360;
}
