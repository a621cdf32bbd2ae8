/* Lights a point, for the tracer and the rasterizer. Every step but the falloff fits 32 bits. */
#ifndef RC_ENGINE_SOLID_SPOTS_H
#define RC_ENGINE_SOLID_SPOTS_H

#include "core/engine/solid/light.h"

/* A level is Q.12, and no one light adds more than this: 128 times the base colour. */
enum { RC_MOST_LEVEL = 1 << 19 };

typedef struct rc_spot {
    rc_ivec32 position; /* stage units */
    rc_ivec32 normal;   /* of any length, on the viewer's side */
    rc_color base;
    uint32_t lamps; /* a bit for each that reaches it */
} rc_spot;

typedef struct rc_lighting {
    const rc_response *response;
    const rc_lamp *lamps;
    int lamp_count;
    rc_ivec viewer;
} rc_lighting;

/* Length 1 in Q.15, to within 1 part in 4000. */
rc_ivec rc_normalised(rc_ivec vector);
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from);
rc_color rc_light_spot(const rc_lighting *lighting, const rc_spot *spot);
/* What is left of an inverse-square lamp's light there: Q16.16, saturated. */
uint32_t rc_lamp_falloff(const rc_lamp *lamp, rc_ivec position);

/* A gain as a factor, and the most that it may multiply. */
typedef struct rc_factor {
    uint32_t value, most;
} rc_factor;

static inline rc_factor rc_factor_of(uint64_t gain)
{
    const uint32_t value = (uint32_t)RC_MIN(gain, INT32_MAX);
    return (rc_factor){value, ((uint32_t)RC_MOST_LEVEL << 12) / RC_MAX(value, 1)};
}

#endif
