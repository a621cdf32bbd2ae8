/* Fixed-point arithmetic, with the same results as the HDL cores. newton.h has reciprocals and inverse square
 * roots by Newton-Raphson iteration, and trig.h has table look-up with linear interpolation.
 *
 * Qm.n has m integer and n fraction bits. Numbers are in sign-magnitude form: rounding is then the same in
 * every direction, and a product fits four 16x16 DSP blocks. */
#ifndef RC_FIXED_FIXED_H
#define RC_FIXED_FIXED_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { RC_Q12_ONE = 1 << 12, RC_Q16_ONE = 1 << 16, RC_Q24_ONE = 1 << 24, RC_Q30_ONE = 1 << 30 };

/* a * b / 2^shift, rounded half up, then saturated. `shift` is 1 to 63. HDL twin: rc_scale. */
static inline uint32_t rc_scale(uint32_t a, uint32_t b, int shift)
{
    const uint64_t rounded = ((((uint64_t)a * b) >> (shift - 1)) + 1) >> 1;
    return rounded > UINT32_MAX ? UINT32_MAX : (uint32_t)rounded;
}

/* floor(sqrt(x)). IEEE 754 rounds a square root correctly, so this is exact on every machine. */
static inline uint32_t rc_floor_sqrt(uint32_t x)
{
    return (uint32_t)sqrt(x);
}

/* The number mantissa / 2^shift, for a factor whose range no one fixed-point format holds. */
typedef struct rc_ratio {
    uint32_t mantissa;
    int shift; /* 1 to 63 */
} rc_ratio;

static inline uint32_t rc_times_ratio(uint32_t value, rc_ratio ratio)
{
    return rc_scale(value, ratio.mantissa, ratio.shift);
}

typedef struct rc_signed {
    uint32_t magnitude;
    bool negative;
} rc_signed;

static inline int64_t rc_signed_value(rc_signed number)
{
    return number.negative ? -(int64_t)number.magnitude : number.magnitude;
}

static inline rc_signed rc_signed_from(int64_t value)
{
    return (rc_signed){(uint32_t)(value < 0 ? -value : value), value < 0};
}

/* A binary angle: 2^32 is a whole turn, so sums wrap exactly. */
typedef uint32_t rc_angle;

/* The nearest number with that many fraction bits, saturated. */
uint32_t rc_fixed_from(double value, int fraction_bits);
rc_ratio rc_ratio_from(double value);
rc_angle rc_angle_from(double degrees);
double rc_angle_degrees(rc_angle angle);

#endif
