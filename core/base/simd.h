/* Vectors for the files *_simd.c: the compiler's vector types, and the few operations that they lack. */
#ifndef RC_BASE_SIMD_H
#define RC_BASE_SIMD_H

#include "core/base/simd/bytes.h"
#include "core/base/simd/integers.h"
#include "core/base/simd/memory.h"
#include "core/base/simd/reals.h"

#endif
