#include "core/base/cpu.h"

#include <stddef.h>

const char *const rc_cpu_names[] = {"auto", "scalar", "neon", "avx2", "avx512", NULL};

/* These are the features that the Makefile turns on for each level. Whatever has BMI2 has LZCNT. */
bool rc_cpu_has(rc_cpu level)
{
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (level == RC_CPU_AVX2)
        return avx2;
    if (level == RC_CPU_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512cd");
#elif defined(__aarch64__)
    if (level == RC_CPU_NEON)
        return true;
#endif
    return level == RC_CPU_AUTO || level == RC_CPU_SCALAR;
}

rc_cpu rc_cpu_resolve(rc_cpu level)
{
    if (level != RC_CPU_AUTO)
        return level;
    rc_cpu best = RC_CPU_COUNT - 1;
    while (!rc_cpu_has(best))
        best--;
    return best;
}
