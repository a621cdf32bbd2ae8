/* 3D integer vectors, and helpers for the 128-bit products that exact tests need. */
#ifndef RC_ENGINE_TRIANGLES_IVEC_H
#define RC_ENGINE_TRIANGLES_IVEC_H

#include "core/base/numbers.h"

typedef union rc_ivec {
    struct {
        int64_t x, y, z;
    };
    int64_t axis[3];
} rc_ivec;

/* Half the size, for large arrays. */
typedef struct rc_ivec32 {
    int32_t x, y, z;
} rc_ivec32;

static inline rc_ivec rc_ivec_of(int64_t x, int64_t y, int64_t z)
{
    return (rc_ivec){{x, y, z}};
}

static inline rc_ivec rc_ivec_load(rc_ivec32 a)
{
    return rc_ivec_of(a.x, a.y, a.z);
}

static inline rc_ivec32 rc_ivec_store(rc_ivec a)
{
    return (rc_ivec32){(int32_t)a.x, (int32_t)a.y, (int32_t)a.z};
}

static inline rc_ivec rc_ivec_add(rc_ivec a, rc_ivec b)
{
    return rc_ivec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rc_ivec rc_ivec_sub(rc_ivec a, rc_ivec b)
{
    return rc_ivec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rc_ivec rc_ivec_times(rc_ivec a, int64_t factor)
{
    return rc_ivec_of(a.x * factor, a.y * factor, a.z * factor);
}

/* Rounds towards minus infinity. */
static inline rc_ivec rc_ivec_shift_down(rc_ivec a, int bits)
{
    return rc_ivec_of(a.x >> bits, a.y >> bits, a.z >> bits);
}

static inline rc_ivec rc_ivec_cross(rc_ivec a, rc_ivec b)
{
    return rc_ivec_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline int64_t rc_ivec_dot(rc_ivec a, rc_ivec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rc_int128 rc_ivec_wide_dot(rc_ivec a, rc_ivec b)
{
    return (rc_int128)a.x * b.x + (rc_int128)a.y * b.y + (rc_int128)a.z * b.z;
}

/* The bits of the largest component, without the sign. A negative number counts as its one's complement,
 * which spares hardware a negation. */
static inline int rc_ivec_bit_length(rc_ivec a)
{
    return rc_bit_length((uint64_t)((a.x ^ a.x >> 63) | (a.y ^ a.y >> 63) | (a.z ^ a.z >> 63)));
}

/* Scales `a` by a power of two, up or down, so that its largest component just fits `bits` bits and a sign.
 * Rounds down. */
static inline rc_ivec rc_ivec_scale_to_bits(rc_ivec a, int bits)
{
    const int spare = 63 - rc_ivec_bit_length(a);
    for (int i = 0; i < 3; i++)
        a.axis[i] = (int64_t)((uint64_t)a.axis[i] << spare) >> (63 - bits);
    return a;
}

/* Accurate to 1 part in 2^52, for values of up to 104 bits. The compiler's own conversion is a slow call. */
static inline double rc_wide_to_double(rc_int128 value)
{
    const int64_t low = (int64_t)(value & (((int64_t)1 << 52) - 1));
    return (double)(int64_t)(value >> 52) * 0x1p52 + (double)low;
}

/* `value` must not be negative. */
static inline int rc_wide_bit_length(rc_int128 value)
{
    return value >> 64 ? 64 + rc_bit_length((uint64_t)(value >> 64)) : rc_bit_length((uint64_t)value);
}

#endif
