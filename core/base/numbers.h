/* Small arithmetic that every folder needs. */
#ifndef RC_BASE_NUMBERS_H
#define RC_BASE_NUMBERS_H

#include <stdint.h>

__extension__ typedef __int128 rc_int128;

#define RC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RC_MAX(a, b) ((a) > (b) ? (a) : (b))
#define RC_CLAMP(value, low, high) RC_MIN(RC_MAX(value, low), high)

/* For a loop body that is specialised by a constant argument. */
#define RC_INLINE static inline __attribute__((always_inline))
/* For a function that passes such a body as a pointer, which not every -O level can follow. */
#define RC_FLATTEN __attribute__((flatten))

/* The number of bits that hold `value`; 0 for 0. */
static inline int rc_bit_length(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* These three take a positive divisor. */
static inline int64_t rc_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t rc_ceil_div(int64_t value, int64_t divisor)
{
    return value / divisor + (value % divisor > 0);
}

static inline int64_t rc_floor_mod(int64_t value, int64_t divisor)
{
    const int64_t rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* llround() without the call, for values below 2^52. It adds the double just below 0.5, or else
 * 0.49999999999999994 would round up. */
static inline int64_t rc_round(double value)
{
    return (int64_t)(value + __builtin_copysign(0x1.fffffffffffffp-2, value));
}

#endif
