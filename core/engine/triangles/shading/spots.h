/* Lights a point, for the tracer and the rasterizer. Every step but the falloff fits 32 bits. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_SPOTS_H
#define RC_ENGINE_TRIANGLES_SHADING_SPOTS_H

#include "core/engine/triangles/shading/light.h"

/* A level is Q.12, and no one light adds more than this: 128 times the base colour. */
enum { RC_MOST_LEVEL = 1 << 19 };

/* Of a vector that fills 16 bits, the top 16 bits of its squared length are taken as no less, so that the
 * factor that makes it a unit fits 15 bits. */
enum { RC_LEAST_SQUARE = 4097 };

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

/* Length 1 in Q.14, to within 1 part in 4000. */
rc_ivec rc_normalised(rc_ivec vector);
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from);
rc_color rc_light_spot(const rc_lighting *lighting, const rc_spot *spot);
/* What is left of an inverse-square lamp's light there: Q16.16, saturated. */
uint32_t rc_lamp_falloff(const rc_lamp *lamp, rc_ivec position);

/* Rounds half up. */
static inline rc_ivec rc_times_q15(rc_ivec a, int64_t factor)
{
    return rc_ivec_shift_down(rc_ivec_add(rc_ivec_times(a, factor), rc_ivec_of(1 << 14, 1 << 14, 1 << 14)),
                              15);
}

/* Half the squared distance between two units is 1 - cosine, and far more precise than their product. */
static inline uint32_t rc_highlight_step(const rc_response *response, rc_ivec a, rc_ivec b)
{
    uint32_t gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t apart = (int16_t)(a.axis[axis] - b.axis[axis]);
        gap += (uint32_t)(apart * apart) * 2;
    }
    return RC_MIN(gap >> response->highlight_shift, RC_HIGHLIGHT_STEPS);
}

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
