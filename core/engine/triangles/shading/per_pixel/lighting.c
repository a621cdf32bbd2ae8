#include "core/engine/triangles/shading/per_pixel/lighting.h"

#include "core/fixed/newton.h"

#include <stdlib.h>

rc_ivec rc_normalized(rc_ivec vector)
{
    const int length = rc_bit_length((uint64_t)(llabs(vector.x) | llabs(vector.y) | llabs(vector.z) | 1));
    const rc_ivec scaled =
        rc_ivec_shift_down(rc_ivec_times(vector, 1 << RC_MAX(15 - length, 0)), RC_MAX(length - 15, 0));
    const int64_t square = RC_MAX(rc_ivec_dot(scaled, scaled) >> 16, RC_MIN_SQUARED_LENGTH);
    return rc_times_q15(scaled, rc_floor_sqrt((uint32_t)(((uint64_t)1 << 42) / (uint64_t)square)));
}

/* A point far outside the scene drops its low bits, so that the difference fits. */
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    return rc_normalized(rc_ivec_sub(rc_ivec_shift_down(point, dropped), rc_ivec_shift_down(from, dropped)));
}

/* Q.12 */
static uint32_t specular_term(const rc_lighting_coefficients *coefficients, rc_ivec normal, rc_ivec to_light,
                              rc_ivec to_viewer)
{
    if (!coefficients->phong)
        return coefficients->highlight[rc_highlight_step(
            coefficients, rc_normalized(rc_ivec_add(to_light, to_viewer)), normal)];
    const rc_ivec along = rc_times_q15(normal, RC_MIN(rc_ivec_dot(normal, to_light) >> 13, INT16_MAX));
    return coefficients->highlight[rc_highlight_step(
        coefficients, rc_ivec_sub(rc_ivec_times(along, 2), to_light), to_viewer)];
}

uint32_t rc_attenuation(const rc_point_light *light, rc_ivec position)
{
    const rc_ivec to_light = rc_ivec_sub(light->position, position);
    const rc_int128 squared = rc_ivec_wide_dot(to_light, to_light) + 1;
    const int dropped = rc_wide_bit_length(squared) - 32;
    const uint32_t top = (uint32_t)(dropped > 0 ? squared >> dropped : squared << -dropped);
    const int shift = 61 + dropped - light->power_exponent - 16;
    return shift > 63 ? 0 : rc_scale(light->power, rc_reciprocal(top, 61), RC_MAX(shift, 1));
}

static inline void add_light(uint32_t irradiance[3], uint32_t amount, const uint64_t gains[3])
{
    for (int channel = 0; channel < 3; channel++) {
        const uint64_t product = amount * RC_MIN(gains[channel], INT32_MAX);
        irradiance[channel] +=
            product <= (uint64_t)RC_MAX_LIGHT_TERM << 12
                ? (uint32_t)(product >> 12)
                : rc_clamped_gain_of(gains[channel]).limit * rc_clamped_gain_of(gains[channel]).value >> 12;
    }
}

rc_color rc_evaluate_lighting(const rc_lighting *lighting, const rc_shading_point *point)
{
    const rc_lighting_coefficients *coefficients = lighting->coefficients;
    const rc_ivec position = rc_ivec_load(point->position),
                  normal = rc_normalized(rc_ivec_load(point->normal));
    const rc_ivec to_viewer = coefficients->highlight ? rc_direction_to(lighting->viewer, position) : normal;
    uint32_t irradiance[3] = {coefficients->ambient, coefficients->ambient, coefficients->ambient},
             highlights[3] = {0};
    for (int i = 0; i < lighting->light_count; i++) {
        const rc_point_light *light = &lighting->lights[i];
        if (!(point->light_mask >> i & 1))
            continue;
        const rc_ivec to_light = rc_direction_to(light->position, position);
        const int64_t cosine = rc_ivec_dot(normal, to_light);
        if (cosine <= 0)
            continue;
        const uint32_t attenuation = light->inverse_square ? rc_attenuation(light, position) : 1 << 16;
        add_light(irradiance, rc_scale((uint32_t)(cosine + (1 << 15)) >> 16, attenuation, 16),
                  coefficients->gains[i].diffuse);
        if (coefficients->highlight)
            add_light(highlights,
                      rc_scale(specular_term(coefficients, normal, to_light, to_viewer), attenuation, 16),
                      coefficients->gains[i].specular);
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t sum =
            rc_color_channel(point->base, channel) * RC_MIN(irradiance[channel], 2 * RC_MAX_LIGHT_TERM) +
            255 * RC_MIN(highlights[channel], 2 * RC_MAX_LIGHT_TERM) + RC_Q12_ONE / 2;
        color |= RC_MIN(sum >> 12, 255) << 8 * channel;
    }
    return color;
}
