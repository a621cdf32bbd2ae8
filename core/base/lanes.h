/* Vectors for the files *_lanes.c: the compiler's vector types, and the few operations that they lack. */
#ifndef RC_BASE_LANES_H
#define RC_BASE_LANES_H

#include "core/base/lanes/bytes.h"
#include "core/base/lanes/integers.h"
#include "core/base/lanes/memory.h"
#include "core/base/lanes/reals.h"

#endif
