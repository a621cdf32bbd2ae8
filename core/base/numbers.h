/* Small arithmetic that every folder needs. */
#ifndef RC_BASE_NUMBERS_H
#define RC_BASE_NUMBERS_H

#include <stdint.h>

__extension__ typedef __int128 rc_wide;

#define RC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RC_MAX(a, b) ((a) > (b) ? (a) : (b))
#define RC_CLAMP(value, low, high) RC_MIN(RC_MAX(value, low), high)

/* For a loop body that is specialised by a constant argument. */
#define RC_INLINE static inline __attribute__((always_inline))

enum { RC_LANES = 8 };

/* Numbers side by side, at any address that suits one of them. */
typedef int32_t rc_lanes __attribute__((vector_size(4 * RC_LANES), aligned(4), may_alias));
typedef uint32_t rc_unsigned_lanes __attribute__((vector_size(4 * RC_LANES), aligned(4), may_alias));
#define RC_LANE_NUMBERS ((rc_lanes){0, 1, 2, 3, 4, 5, 6, 7})

/* For a function with vector code: it is also compiled for AVX2, which is chosen at run time. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define RC_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define RC_VECTORIZED
#endif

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

#endif
