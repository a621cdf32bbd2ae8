#include "core/engine/triangles/shading/spots.h"

#include "core/fixed/newton.h"

#include <stdlib.h>

rc_ivec rc_normalised(rc_ivec vector)
{
    const int length = rc_bit_length((uint64_t)(llabs(vector.x) | llabs(vector.y) | llabs(vector.z) | 1));
    const rc_ivec cut =
        rc_ivec_shift_down(rc_ivec_times(vector, 1 << RC_MAX(15 - length, 0)), RC_MAX(length - 15, 0));
    const int64_t square = RC_MAX(rc_ivec_dot(cut, cut) >> 16, RC_LEAST_SQUARE);
    return rc_times_q15(cut, rc_floor_sqrt((uint32_t)(((uint64_t)1 << 42) / (uint64_t)square)));
}

/* A point far outside the stage gives up its last bits. */
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    return rc_normalised(rc_ivec_sub(rc_ivec_shift_down(point, dropped), rc_ivec_shift_down(from, dropped)));
}

/* Q.12 */
static uint32_t shine(const rc_response *response, rc_ivec normal, rc_ivec to_light, rc_ivec to_viewer)
{
    if (!response->phong)
        return response
            ->highlight[rc_highlight_step(response, rc_normalised(rc_ivec_add(to_light, to_viewer)), normal)];
    const rc_ivec along = rc_times_q15(normal, RC_MIN(rc_ivec_dot(normal, to_light) >> 13, INT16_MAX));
    return response
        ->highlight[rc_highlight_step(response, rc_ivec_sub(rc_ivec_times(along, 2), to_light), to_viewer)];
}

uint32_t rc_lamp_falloff(const rc_lamp *lamp, rc_ivec position)
{
    const rc_ivec to_light = rc_ivec_sub(lamp->position, position);
    const rc_wide squared = rc_ivec_wide_dot(to_light, to_light) + 1;
    const int dropped = rc_wide_bit_length(squared) - 32;
    const uint32_t top = (uint32_t)(dropped > 0 ? squared >> dropped : squared << -dropped);
    const int shift = 61 + dropped - lamp->power_exponent - 16;
    return shift > 63 ? 0 : rc_scale(lamp->power, rc_reciprocal(top, 61), RC_MAX(shift, 1));
}

static inline void add_light(uint32_t levels[3], uint32_t amount, const uint64_t gains[3])
{
    for (int channel = 0; channel < 3; channel++) {
        const uint64_t product = amount * RC_MIN(gains[channel], INT32_MAX);
        levels[channel] += product <= (uint64_t)RC_MOST_LEVEL << 12
                               ? (uint32_t)(product >> 12)
                               : rc_factor_of(gains[channel]).most * rc_factor_of(gains[channel]).value >> 12;
    }
}

rc_color rc_light_spot(const rc_lighting *lighting, const rc_spot *spot)
{
    const rc_response *response = lighting->response;
    const rc_ivec position = rc_ivec_load(spot->position), normal = rc_normalised(rc_ivec_load(spot->normal));
    const rc_ivec to_viewer = response->highlight ? rc_direction_to(lighting->viewer, position) : normal;
    uint32_t levels[3] = {response->ambient, response->ambient, response->ambient}, glints[3] = {0};
    for (int i = 0; i < lighting->lamp_count; i++) {
        const rc_lamp *lamp = &lighting->lamps[i];
        if (!(spot->lamps >> i & 1))
            continue;
        const rc_ivec to_light = rc_direction_to(lamp->position, position);
        const int64_t cosine = rc_ivec_dot(normal, to_light);
        if (cosine <= 0)
            continue;
        const uint32_t reach = lamp->inverse_square ? rc_lamp_falloff(lamp, position) : 1 << 16;
        add_light(levels, rc_scale((uint32_t)(cosine + (1 << 15)) >> 16, reach, 16),
                  response->gains[i].diffuse);
        if (response->highlight)
            add_light(glints, rc_scale(shine(response, normal, to_light, to_viewer), reach, 16),
                      response->gains[i].specular);
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t sum =
            rc_color_channel(spot->base, channel) * RC_MIN(levels[channel], 2 * RC_MOST_LEVEL) +
            255 * RC_MIN(glints[channel], 2 * RC_MOST_LEVEL) + RC_LEVEL_ONE / 2;
        color |= RC_MIN(sum >> 12, 255) << 8 * channel;
    }
    return color;
}
