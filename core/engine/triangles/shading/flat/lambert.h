/* Diffuse light by Lambert's cosine law, step for step as the HDL trace core computes it. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_FLAT_LAMBERT_H
#define RC_ENGINE_TRIANGLES_SHADING_FLAT_LAMBERT_H

#include "core/engine/triangles/ivec.h"
#include "core/fixed/fixed.h"

enum { RC_DIRECTION_BITS = 15 };

/* A vector scaled to 16-bit signed numbers, with its squared length. */
typedef struct rc_direction {
    int32_t x, y, z;
    uint32_t squared; /* the top 16 of 32 bits */
} rc_direction;

static inline rc_direction rc_direction_of(rc_ivec vector)
{
    const rc_ivec scaled = rc_ivec_scale_to_bits(vector, RC_DIRECTION_BITS);
    return (rc_direction){(int32_t)scaled.x, (int32_t)scaled.y, (int32_t)scaled.z,
                          (uint32_t)(rc_ivec_dot(scaled, scaled) >> 16)};
}

/* The cosine of the angle between the two in Q0.12, clamped to 0..4095. */
static inline uint32_t rc_lambert(rc_direction normal, rc_direction to_light)
{
    const int64_t dot =
        (int64_t)normal.x * to_light.x + (int64_t)normal.y * to_light.y + (int64_t)normal.z * to_light.z;
    if (dot <= 0)
        return 0;
    const uint32_t cosine = (uint32_t)(dot >> 4) / rc_floor_sqrt(normal.squared * to_light.squared);
    return RC_MIN(cosine, RC_Q12_ONE - 1);
}

/* What one light adds to a channel's irradiance. `gain` is Q.12: diffuse times the light's colour and
 * intensity. */
static inline uint64_t rc_diffuse_term(uint64_t gain, uint32_t cosine)
{
    return gain * cosine >> 12;
}

/* `irradiance` is Q.12: the ambient term plus the lights' diffuse terms. */
static inline uint32_t rc_lit_channel(uint32_t base, uint64_t irradiance)
{
    const uint64_t value = (base * irradiance + RC_Q12_ONE / 2) >> 12;
    return (uint32_t)RC_MIN(value, 255);
}

#endif
