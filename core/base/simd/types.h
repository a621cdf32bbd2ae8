/* The SIMD types of the instruction set being compiled for, with broadcasts, comparisons and masks. */
#ifndef RC_BASE_SIMD_TYPES_H
#define RC_BASE_SIMD_TYPES_H

#include "core/base/cpu.h"
#include "core/base/numbers.h"

#include <string.h>

/* RC_WITH_ISA(name) is the name of a function's variant for this instruction set. RC_NATIVE picks this
 * instruction set's expression. */
#if defined(RC_ISA_avx512)
#include <immintrin.h>
#define RC_LANES 16
#define RC_WITH_ISA(name) name##_avx512
#define RC_THIS_ISA RC_CPU_AVX512
#define RC_NATIVE(avx512, avx2, neon) (avx512)
#elif defined(RC_ISA_avx2)
#include <immintrin.h>
#define RC_LANES 8
#define RC_WITH_ISA(name) name##_avx2
#define RC_THIS_ISA RC_CPU_AVX2
#define RC_NATIVE(avx512, avx2, neon) (avx2)
#else
#include <arm_neon.h>
#define RC_LANES 4
#define RC_WITH_ISA(name) name##_neon
#define RC_THIS_ISA RC_CPU_NEON
#define RC_NATIVE(avx512, avx2, neon) (neon)
#endif

/* All are one register wide, and need no alignment. */
#define RC_VECTOR __attribute__((vector_size(4 * RC_LANES), aligned(1), may_alias))
typedef uint8_t rc_u8s RC_VECTOR;
typedef uint16_t rc_u16s RC_VECTOR;
typedef int32_t rc_ints RC_VECTOR;
typedef uint32_t rc_uints RC_VECTOR;
typedef int64_t rc_longs RC_VECTOR;
typedef uint64_t rc_ulongs RC_VECTOR;
typedef float rc_floats RC_VECTOR;
typedef double rc_doubles RC_VECTOR;

/* A boolean for each of RC_LANES lanes. Combine masks with & and |. */
#if RC_LANES == 16
typedef __mmask16 rc_mask;
#else
typedef rc_ints rc_mask;
#endif

RC_INLINE rc_ints rc_lane_numbers(void)
{
    static const int32_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const rc_ints *)NUMBERS;
}

RC_INLINE rc_ints rc_broadcast(int32_t value)
{
    return (rc_ints){0} + value;
}

RC_INLINE rc_floats rc_broadcast_float(float value)
{
    return value - (rc_floats){0};
}

RC_INLINE rc_mask rc_greater(rc_ints a, rc_ints b)
{
    return RC_NATIVE(_mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b), a > b, a > b);
}

RC_INLINE rc_mask rc_equal(rc_ints a, rc_ints b)
{
    return RC_NATIVE(_mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b), a == b, a == b);
}

RC_INLINE rc_mask rc_floats_greater(rc_floats a, rc_floats b)
{
    return RC_NATIVE(_mm512_cmp_ps_mask(a, b, _CMP_GT_OQ), a > b, a > b);
}

RC_INLINE rc_ints rc_select(rc_mask mask, rc_ints then, rc_ints otherwise)
{
    return (rc_ints)RC_NATIVE(_mm512_mask_blend_epi32(mask, (__m512i)otherwise, (__m512i)then),
                              _mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)mask),
                              vbslq_s32((uint32x4_t)mask, then, otherwise));
}

/* Bit i is lane i. */
RC_INLINE uint32_t rc_mask_bits(rc_mask mask)
{
    return (uint32_t)RC_NATIVE(mask, _mm256_movemask_ps((__m256)mask),
                               vaddvq_s32(mask & 1 << rc_lane_numbers()));
}

RC_INLINE rc_floats rc_to_floats(rc_ints a)
{
    return __builtin_convertvector(a, rc_floats);
}

RC_INLINE rc_ints rc_truncate(rc_floats a)
{
    return __builtin_convertvector(a, rc_ints);
}

#endif
