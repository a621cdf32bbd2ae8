#include "core/fixed/trig.h"

#include "core/fixed/degrees.h"
#include "core/fixed/newton.h"

rc_status rc_trig_build(rc_arena *arena, int samples, rc_trig *out, rc_error *err)
{
    uint32_t *sines, *secants;
    RC_NEW(arena, sines, samples, err);
    RC_NEW(arena, secants, samples, err);
    for (int i = 0; i < samples; i++) {
        const double angle = 90.0 * i / samples;
        sines[i] = rc_fixed_from(rc_sin_degrees(angle), 24);
        secants[i] = rc_fixed_from(1 / rc_cos_degrees(angle), 16);
    }
    *out = (rc_trig){(uint32_t)samples, sines, secants};
    return RC_OK;
}

/* Where an angle, folded into the first quadrant, falls in a table: Q16.16 samples. */
static uint32_t table_position(const rc_trig *trig, rc_angle angle)
{
    const uint32_t within = angle & (RC_QUARTER_TURN - 1);
    return rc_scale(angle & RC_QUARTER_TURN ? RC_QUARTER_TURN - within : within, trig->samples, 14);
}

static uint32_t interpolate(uint32_t low, uint32_t high, uint32_t position)
{
    return low + rc_scale(high - low, position & 0xffff, 16);
}

/* The entry for 90 degrees is left out, so that 256 samples fill 256 words of block RAM. */
static uint32_t sine_entry(const rc_trig *trig, uint32_t index)
{
    return index < trig->samples ? trig->sines[index] : RC_Q24_ONE;
}

rc_signed rc_sine(const rc_trig *trig, rc_angle angle)
{
    const uint32_t position = table_position(trig, angle), index = position >> 16;
    const uint32_t magnitude = interpolate(sine_entry(trig, index), sine_entry(trig, index + 1), position);
    return (rc_signed){magnitude, angle >> 31 && magnitude != 0};
}

uint32_t rc_secant(const rc_trig *trig, rc_angle angle)
{
    const uint32_t cosine = rc_cosine(trig, angle).magnitude;
    const uint32_t position = table_position(trig, angle), index = position >> 16;
    if (index + RC_TRIG_STEEP_INTERVALS >= trig->samples)
        return rc_reciprocal(cosine, 40);
    /* One Newton step towards 1/cosine: s = s * (2 - cosine * s). */
    const uint32_t rough = interpolate(trig->secants[index], trig->secants[index + 1], position);
    return rc_scale(rough, 2u * RC_Q30_ONE - rc_scale(cosine, rough, 10), 30);
}
