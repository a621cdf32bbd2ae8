/* Trigonometry from two interpolated quarter-wave tables, sine and secant. HDL twin: rc_trig. */
#ifndef RC_FIXED_TRIG_H
#define RC_FIXED_TRIG_H

#include "core/base/arena.h"
#include "core/fixed/fixed.h"

enum {
    RC_QUARTER_TURN = 1 << 30,
    /* This many intervals before the pole, the secant table is too steep to interpolate. */
    RC_TRIG_STEEP_INTERVALS = 16,
};

/* Entry i is for i / samples of a quarter turn. */
typedef struct rc_trig {
    uint32_t samples;
    const uint32_t *sines;   /* Q8.24 */
    const uint32_t *secants; /* Q16.16 */
} rc_trig;

rc_status rc_trig_build(rc_arena *arena, int samples, rc_trig *out, rc_error *err);

/* Q8.24. Zero is never negative. */
rc_signed rc_sine(const rc_trig *trig, rc_angle angle);
/* The magnitude in Q16.16, saturated. */
uint32_t rc_secant(const rc_trig *trig, rc_angle angle);

static inline rc_signed rc_cosine(const rc_trig *trig, rc_angle angle)
{
    return rc_sine(trig, angle + RC_QUARTER_TURN);
}

static inline uint32_t rc_cosecant(const rc_trig *trig, rc_angle angle)
{
    return rc_secant(trig, angle - RC_QUARTER_TURN);
}

#endif
