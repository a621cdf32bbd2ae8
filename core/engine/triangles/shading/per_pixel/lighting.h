/* Per-pixel lighting: ambient, Lambert diffuse, and Blinn-Phong or Phong specular from a table. Every step
 * but the attenuation fits 32 bits. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_LIGHTING_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_LIGHTING_H

#include "core/engine/triangles/lights.h"

/* In Q.12, the most that one light adds to a channel: 128 times the base colour. */
enum { RC_MAX_LIGHT_TERM = 1 << 19 };

/* When a 16-bit vector is normalized, the top 16 bits of its squared length are clamped to at least this, so
 * that the scale factor fits 15 bits. */
enum { RC_MIN_SQUARED_LENGTH = 4097 };

typedef struct rc_shading_point {
    rc_ivec32 position; /* shading units */
    rc_ivec32 normal;   /* of any length, on the viewer's side */
    rc_color base;
    uint32_t light_mask; /* a bit for each light that reaches it */
    rc_color emission;   /* is added after lighting */
} rc_shading_point;

typedef struct rc_lighting {
    const rc_lighting_coefficients *coefficients;
    const rc_point_light *lights;
    int light_count;
    rc_ivec viewer;
} rc_lighting;

/* Length 1 in Q.14, to within 1 part in 4000. */
rc_ivec rc_normalized(rc_ivec vector);
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from);
rc_color rc_evaluate_lighting(const rc_lighting *lighting, const rc_shading_point *point);
/* An inverse-square light's intensity at that position: Q16.16, saturated. */
uint32_t rc_attenuation(const rc_point_light *light, rc_ivec position);

/* Rounds half up. */
static inline rc_ivec rc_times_q15(rc_ivec a, int64_t factor)
{
    return rc_ivec_shift_down(rc_ivec_add(rc_ivec_times(a, factor), rc_ivec_of(1 << 14, 1 << 14, 1 << 14)),
                              15);
}

/* The index in the specular table for two unit vectors. Half their squared distance is 1 - cosine, and far
 * more precise than their dot product. */
static inline uint32_t rc_highlight_step(const rc_lighting_coefficients *coefficients, rc_ivec a, rc_ivec b)
{
    uint32_t gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t apart = (int16_t)(a.axis[axis] - b.axis[axis]);
        gap += (uint32_t)(apart * apart) * 2;
    }
    return RC_MIN(gap >> coefficients->highlight_shift, RC_HIGHLIGHT_STEPS);
}

/* A gain, and the largest amount that it may multiply without passing RC_MAX_LIGHT_TERM. */
typedef struct rc_clamped_gain {
    uint32_t value, limit;
} rc_clamped_gain;

static inline rc_clamped_gain rc_clamped_gain_of(uint64_t gain)
{
    const uint32_t value = (uint32_t)RC_MIN(gain, INT32_MAX);
    return (rc_clamped_gain){value, ((uint32_t)RC_MAX_LIGHT_TERM << 12) / RC_MAX(value, 1)};
}

#endif
