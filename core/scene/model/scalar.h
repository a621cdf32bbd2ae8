/* The types of number that binary PLY and glTF files hold. */
#ifndef RC_SCENE_MODEL_SCALAR_H
#define RC_SCENE_MODEL_SCALAR_H

#include "core/base/numbers.h"

#include <string.h>

/* In the order of OpenGL's numbers for them, from 5120 on. */
typedef enum rc_scalar {
    RC_INT8,
    RC_UINT8,
    RC_INT16,
    RC_UINT16,
    RC_INT32,
    RC_UINT32,
    RC_FLOAT,
    RC_DOUBLE
} rc_scalar;

static inline int rc_scalar_size(rc_scalar type)
{
    return (int)(0x84442211 >> 4 * type & 15);
}

/* The value of an integer type that stands for 1. */
static inline double rc_scalar_max(rc_scalar type)
{
    static const double MAX[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MAX, UINT32_MAX, 1, 1};
    return MAX[type];
}

#define RC_LOAD_AS(type)                  \
    do {                                  \
        type value;                       \
        memcpy(&value, at, sizeof value); \
        return value;                     \
    } while (0)

/* Little-endian, at any alignment. */
RC_INLINE double rc_scalar_load(const void *at, rc_scalar type)
{
    if (type == RC_FLOAT)
        RC_LOAD_AS(float);
    switch (type) {
    case RC_INT8:
        RC_LOAD_AS(int8_t);
    case RC_UINT8:
        RC_LOAD_AS(uint8_t);
    case RC_INT16:
        RC_LOAD_AS(int16_t);
    case RC_UINT16:
        RC_LOAD_AS(uint16_t);
    case RC_INT32:
        RC_LOAD_AS(int32_t);
    case RC_UINT32:
        RC_LOAD_AS(uint32_t);
    default:
        RC_LOAD_AS(double);
    }
}

#undef RC_LOAD_AS

#endif
