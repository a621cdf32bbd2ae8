/* Linear depth fog, with a weight for each pixel. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_FOG_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_FOG_H

#include "core/engine/triangles/compositing/tile_buffer.h"

enum { RC_WHOLE_FOG = 256 };

/* The weight is (depth - start, held to 0..length) >> shift, times `slope` in Q.16. All 0 for no fog. */
typedef struct rc_fog_ramp {
    rc_color color;
    int32_t start, length, slope;
    int shift;
} rc_fog_ramp;

static inline rc_fog_ramp rc_fog_ramp_from(const rc_fog *fog, const rc_pinhole_camera *camera)
{
    const double length = fmax((fog->end - fog->start) * camera->depths_per_unit, 1);
    rc_fog_ramp ramp = {.color = fog->color,
                        .start = (int32_t)fmin(fog->start * camera->depths_per_unit, RC_MAX_DEPTH),
                        .length = (int32_t)fmin(ceil(length), RC_MAX_DEPTH)};
    ramp.shift = RC_MAX(rc_bit_length((uint64_t)ramp.length) - 14, 0);
    ramp.slope = (int32_t)rc_round(ldexp(RC_WHOLE_FOG, 16 + ramp.shift) / length);
    return ramp;
}

static inline uint32_t rc_fog_ramp_weight(const rc_fog_ramp *ramp, int32_t depth)
{
    const int32_t weight =
        ((RC_CLAMP(depth - ramp->start, 0, ramp->length) >> ramp->shift) * ramp->slope + (1 << 15)) >> 16;
    return (uint32_t)RC_MIN(weight, RC_WHOLE_FOG);
}

/* Takes a colour and a weight, or a vector of each. Red and blue share a product. */
#define RC_FOG_CHANNELS(color, fog, weight, mask)                                                            \
    ((((color) & (mask)) * (RC_WHOLE_FOG - (weight)) + ((fog) & (mask)) * (weight) + (0x808080 & (mask))) >> \
         8 &                                                                                                 \
     (mask))
#define RC_FOGGED(color, fog, weight) \
    (RC_FOG_CHANNELS(color, fog, weight, 0xff00ffu) | RC_FOG_CHANNELS(color, fog, weight, 0x00ff00u))

#endif
