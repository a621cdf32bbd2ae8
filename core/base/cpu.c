#include "core/base/cpu.h"

#include <stddef.h>

const char *const rc_cpu_names[] = {"auto", "scalar", "neon", "avx2", "avx512", NULL};

/* These are the features that the Makefile turns on for each instruction set. Every processor with BMI2 has
 * LZCNT. */
bool rc_cpu_has(rc_cpu isa)
{
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (isa == RC_CPU_AVX2)
        return avx2;
    if (isa == RC_CPU_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512cd");
#elif defined(__aarch64__)
    if (isa == RC_CPU_NEON)
        return true;
#endif
    return isa == RC_CPU_AUTO || isa == RC_CPU_SCALAR;
}

rc_cpu rc_cpu_resolve(rc_cpu isa)
{
    if (isa != RC_CPU_AUTO)
        return isa;
    rc_cpu best = RC_CPU_COUNT - 1;
    while (!rc_cpu_has(best))
        best--;
    return best;
}
