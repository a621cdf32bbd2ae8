/* Inverse square roots and reciprocals without a divider, by Newton-Raphson iteration from a table of first
 * guesses. HDL twin: rc_newton. */
#ifndef RC_FIXED_NEWTON_H
#define RC_FIXED_NEWTON_H

#include "core/fixed/fixed.h"

enum { RC_NEWTON_GUESSES = 64, RC_NEWTON_STEPS = 2 };

/* 1/sqrt(m) in Q0.8, by the top six bits of m in Q2.30. The entries for m < 1 are never read. */
extern const uint8_t rc_newton_guesses[RC_NEWTON_GUESSES];

/* The even shift that brings a nonzero x into [1, 4) in Q2.30. */
static inline int rc_newton_shift(uint32_t x)
{
    return __builtin_clz(x) & ~1;
}

/* 1/sqrt(m) in Q1.31, by steps of y = y * (3/2 - m/2 * y * y). */
static inline uint32_t rc_newton_root(uint32_t m)
{
    uint32_t y = (uint32_t)rc_newton_guesses[m >> 26] << 23;
    for (int i = 0; i < RC_NEWTON_STEPS; i++)
        y = rc_scale(y, (3u << 30) - rc_scale(m, rc_scale(y, y, 31), 31), 31);
    return y;
}

/* 2^bits / sqrt(x), saturated. `bits` is 14 to 60. */
static inline uint32_t rc_inverse_sqrt(uint32_t x, int bits)
{
    if (x == 0)
        return UINT32_MAX;
    const int shift = rc_newton_shift(x);
    return rc_scale(rc_newton_root(x << shift), 1u << 31, 77 - shift / 2 - bits);
}

/* 2^bits / x, saturated. `bits` is 29 to 61. */
static inline uint32_t rc_reciprocal(uint32_t x, int bits)
{
    if (x == 0)
        return UINT32_MAX;
    const int shift = rc_newton_shift(x);
    const uint32_t root = rc_newton_root(x << shift);
    return rc_scale(root, root, 92 - shift - bits);
}

#endif
