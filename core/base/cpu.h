/* Which vector instructions to use. A hot loop is written twice: a plain reference `name`, and a vector
 * version in a file *_simd.c, which is compiled once for each level. Both give the same result. */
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

bool rc_cpu_has(rc_cpu level);
/* The level itself, or for RC_CPU_AUTO the best that this processor has. */
rc_cpu rc_cpu_resolve(rc_cpu level);

/* RC_HAS_VARIANTS(name) follows the reference's prototype. RC_VARIANT(level, name) is the function to call,
 * for a resolved level. */
#if defined(__x86_64__)
#define RC_HAS_VARIANTS(name) __typeof__(name) name##_avx2, name##_avx512
#define RC_VARIANT(level, name) \
    ((level) == RC_CPU_AVX512 ? name##_avx512 : (level) == RC_CPU_AVX2 ? name##_avx2 : (name))
#elif defined(__aarch64__)
#define RC_HAS_VARIANTS(name) __typeof__(name) name##_neon
#define RC_VARIANT(level, name) ((level) == RC_CPU_NEON ? name##_neon : (name))
#else
#define RC_HAS_VARIANTS(name) __typeof__(name) name
#define RC_VARIANT(level, name) ((void)(level), (name))
#endif

#endif
