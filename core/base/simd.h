/* Portable SIMD for the files *_simd.c: the compiler's vector types, and the few operations that they lack,
 * for AVX2, AVX-512 and NEON. A vector has RC_LANES lanes of 32 bits. cpu.h chooses the instruction set at
 * run time. */
#ifndef RC_BASE_SIMD_H
#define RC_BASE_SIMD_H

#include "core/base/simd/bytes.h"
#include "core/base/simd/estimates.h"
#include "core/base/simd/integers.h"
#include "core/base/simd/longs.h"
#include "core/base/simd/memory.h"
#include "core/base/simd/reals.h"
#include "core/base/simd/rows.h"

#endif
