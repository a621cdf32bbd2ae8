#include "core/engine/solid/spots.h"

#include "core/fixed/newton.h"

static inline int64_t newton_step(int64_t square, int64_t root)
{
    return root * ((3 << 14) - (square * (root * root >> 14) >> 14)) >> 15;
}

rc_ivec rc_normalised(rc_ivec vector)
{
    const rc_ivec cut = rc_ivec_fill(vector, RC_DIRECTION_BITS);
    /* The square is Q.14, from 1/4 to 3. Three lines follow 1/sqrt to within 5%; two Newton steps do the
     * rest. */
    const int64_t square = rc_ivec_dot(cut, cut) >> 16;
    const int64_t low = 40500 - 2 * square, middle = 26500 - (square * 5 >> 3),
                  high = 17000 - (square * 5 >> 5);
    const int64_t root = newton_step(square, newton_step(square, RC_MAX(low, RC_MAX(middle, high))));
    return rc_ivec_shift_down(rc_ivec_times(cut, root), 14);
}

/* A point far outside the stage gives up its last bits. */
rc_ivec rc_direction_to(rc_ivec point, rc_ivec from)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    return rc_normalised(rc_ivec_sub(rc_ivec_shift_down(point, dropped), rc_ivec_shift_down(from, dropped)));
}

/* Q.12. Half the squared distance between two units is 1 - cosine, and far more precise than their product.
 */
static uint32_t shine(const rc_response *response, rc_ivec normal, rc_ivec to_light, rc_ivec to_viewer)
{
    const rc_ivec apart =
        response->phong
            ? rc_ivec_sub(rc_ivec_shift_down(rc_ivec_times(normal, rc_ivec_dot(normal, to_light) >> 15), 14),
                          rc_ivec_add(to_light, to_viewer))
            : rc_ivec_sub(rc_normalised(rc_ivec_add(to_light, to_viewer)), normal);
    uint32_t gap = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t held = RC_CLAMP(apart.axis[i], -RC_MOST_APART, RC_MOST_APART);
        gap += (uint32_t)(held * held >> 1);
    }
    return response->highlight[RC_MIN(gap >> response->highlight_shift, RC_HIGHLIGHT_STEPS)];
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
        const rc_factor factor = rc_factor_of(gains[channel]);
        levels[channel] += RC_MIN(amount, factor.most) * factor.value >> 12;
    }
}

rc_color rc_light_spot(const rc_lighting *lighting, const rc_spot *spot)
{
    const rc_response *response = lighting->response;
    const rc_ivec position = rc_ivec_load(spot->position), normal = rc_normalised(rc_ivec_load(spot->normal));
    const rc_ivec to_viewer = rc_direction_to(lighting->viewer, position);
    uint32_t levels[3] = {response->ambient, response->ambient, response->ambient}, glints[3] = {0};
    for (int i = 0; i < lighting->lamp_count; i++) {
        const rc_lamp *lamp = &lighting->lamps[i];
        const rc_ivec to_light = rc_direction_to(lamp->position, position);
        const int64_t cosine = rc_ivec_dot(normal, to_light) >> 14;
        if (cosine <= 0 || !(spot->lamps >> i & 1))
            continue;
        const uint32_t reach = lamp->inverse_square ? rc_lamp_falloff(lamp, position) : 1 << 16;
        add_light(levels, rc_scale((uint32_t)(cosine + 8) >> 4, reach, 16), response->gains[i].diffuse);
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
