/* Chooses the SIMD instruction set at run time. A hot loop is written twice: a scalar reference `name`, and a
 * SIMD variant in a file *_simd.c, which is compiled once for each instruction set. The results are equal. */
#ifndef RC_BASE_CPU_H
#define RC_BASE_CPU_H

#include <stdbool.h>

/* In the order of rc_cpu_names. */
typedef enum rc_cpu {
    RC_CPU_AUTO,
    RC_CPU_SCALAR,
    RC_CPU_NEON,
    RC_CPU_AVX2,
    RC_CPU_AVX512,
    RC_CPU_COUNT
} rc_cpu;
extern const char *const rc_cpu_names[];

bool rc_cpu_has(rc_cpu isa);
/* `isa` itself, or for RC_CPU_AUTO the best that this processor has. */
rc_cpu rc_cpu_resolve(rc_cpu isa);

/* RC_HAS_VARIANTS(name) follows the scalar function's prototype, and declares its variants. RC_VARIANT(isa,
 * name) is the function to call; `isa` must not be RC_CPU_AUTO. */
#if defined(__x86_64__)
#define RC_HAS_VARIANTS(name) __typeof__(name) name##_avx2, name##_avx512
#define RC_VARIANT(isa, name) \
    ((isa) == RC_CPU_AVX512 ? name##_avx512 : (isa) == RC_CPU_AVX2 ? name##_avx2 : (name))
#elif defined(__aarch64__)
#define RC_HAS_VARIANTS(name) __typeof__(name) name##_neon
#define RC_VARIANT(isa, name) ((isa) == RC_CPU_NEON ? name##_neon : (name))
#else
#define RC_HAS_VARIANTS(name) __typeof__(name) name
#define RC_VARIANT(isa, name) ((void)(isa), (name))
#endif

#endif
