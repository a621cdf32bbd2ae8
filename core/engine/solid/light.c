#include "core/engine/solid/light.h"

#include "core/fixed/newton.h"

enum { HIGHLIGHT_BITS = 10, HIGHLIGHT_STEPS = 1 << HIGHLIGHT_BITS };

/* A light this strong whitens whatever it touches. */
#define BLINDING 0x1p20

static uint64_t gain(double strength, const rc_light *light, int channel)
{
    const double intensity = light->inverse_square ? 1 : fmin(light->intensity, BLINDING);
    return (uint64_t)llround(strength * intensity * rc_color_channel(light->color, channel) / 255 *
                             RC_LEVEL_ONE);
}

uint32_t rc_ambient_level(const rc_material *material)
{
    return rc_fixed_from(material->ambient, 12);
}

uint64_t rc_diffuse_gain(const rc_material *material, const rc_light *light, int channel)
{
    return gain(material->diffuse, light, channel);
}

/* libm's pow() differs between machines in its last bits; products and square roots do not. */
static double power(double base, double exponent)
{
    const uint64_t bits = (uint64_t)llround(ldexp(exponent, 16));
    double result = 1, factor = base;
    for (uint64_t whole = bits >> 16; whole; whole >>= 1) {
        result *= whole & 1 ? factor : 1;
        factor *= factor;
    }
    factor = base;
    for (uint16_t fraction = (uint16_t)bits; fraction; fraction = (uint16_t)(fraction << 1)) {
        factor = sqrt(factor);
        result *= fraction >> 15 ? factor : 1;
    }
    return result;
}

/* The table spans only the cosines that give any light, so a tight highlight is as smooth as a broad one. */
static rc_status build_highlight(rc_arena *arena, double shininess, rc_response *out, rc_error *err)
{
    int span_bits = 30;
    while (power(1 - ldexp(1, span_bits - 1 - 30), shininess) < 0x1p-17)
        span_bits--;
    uint32_t *table;
    RC_NEW(arena, table, HIGHLIGHT_STEPS + 1, err);
    out->highlight_shift = span_bits - HIGHLIGHT_BITS;
    for (int i = 0; i <= HIGHLIGHT_STEPS; i++)
        table[i] = rc_fixed_from(power(1 - ldexp(i, out->highlight_shift - 30), shininess), 16);
    out->highlight = table;
    return RC_OK;
}

rc_status rc_response_build(rc_arena *arena, const rc_scene *scene, const rc_material *material,
                            rc_response *out, rc_error *err)
{
    rc_gains *gains;
    RC_NEW(arena, gains, scene->light_count, err);
    for (int i = 0; i < scene->light_count; i++)
        for (int channel = 0; channel < 3; channel++) {
            gains[i].diffuse[channel] = rc_diffuse_gain(material, &scene->lights[i], channel);
            gains[i].specular[channel] = gain(material->specular, &scene->lights[i], channel);
        }
    *out = (rc_response){
        .ambient = rc_ambient_level(material), .gains = gains, .phong = material->model == RC_PHONG};
    return material->specular > 0 ? build_highlight(arena, material->shininess, out, err) : RC_OK;
}

rc_lamp rc_lamp_from(const rc_light *light, int exponent)
{
    int bits;
    const double mantissa = frexp(light->intensity, &bits);
    return (rc_lamp){.inverse_square = light->inverse_square,
                     .power = rc_fixed_from(mantissa, 31),
                     .power_exponent = bits - 31 + 2 * exponent};
}

rc_ivec rc_ivec_unit(rc_ivec vector)
{
    const rc_ivec full = rc_ivec_fill(vector, 30);
    return rc_ivec_shift_down(
        rc_ivec_times(full, rc_inverse_sqrt((uint32_t)(rc_ivec_dot(full, full) >> 30), 45)), 30);
}

/* Q16.16, saturated. */
static uint32_t falloff(const rc_lamp *lamp, rc_ivec to_light)
{
    const rc_wide squared = rc_ivec_wide_dot(to_light, to_light) + 1;
    const int dropped = rc_wide_bit_length(squared) - 32;
    const uint32_t top = (uint32_t)(dropped > 0 ? squared >> dropped : squared << -dropped);
    const int shift = 61 + dropped - lamp->power_exponent - 16;
    return shift > 63 ? 0 : rc_scale(lamp->power, rc_reciprocal(top, 61), RC_MAX(shift, 1));
}

/* Q.16. The three are units. */
static uint32_t highlight(const rc_response *response, rc_ivec normal, rc_ivec to_light, rc_ivec to_viewer)
{
    const int64_t cosine =
        response->phong
            ? (2 * (rc_ivec_dot(normal, to_light) >> 30) * (rc_ivec_dot(normal, to_viewer) >> 30) -
               rc_ivec_dot(to_light, to_viewer)) >>
                  30
            : rc_ivec_dot(normal, rc_ivec_unit(rc_ivec_add(to_light, to_viewer))) >> 30;
    const int shift = response->highlight_shift;
    const uint64_t below_one = (uint64_t)RC_CLAMP(RC_Q30_ONE - cosine, 0, RC_Q30_ONE),
                   index = below_one >> shift;
    if (index >= HIGHLIGHT_STEPS)
        return response->highlight[HIGHLIGHT_STEPS];
    const uint32_t *entry = &response->highlight[index];
    return entry[0] - (uint32_t)((entry[0] - entry[1]) * (below_one - (index << shift)) >> shift);
}

rc_color rc_light_spot(const rc_response *response, const rc_lamp *lamps, unsigned unshadowed,
                       const rc_spot *spot)
{
    const rc_direction facing = rc_direction_of(spot->normal);
    const rc_ivec normal = response->highlight ? rc_ivec_unit(spot->normal) : spot->normal;
    const rc_ivec to_viewer = response->highlight ? rc_ivec_unit(spot->to_viewer) : spot->to_viewer;
    uint64_t levels[3] = {response->ambient, response->ambient, response->ambient}, glints[3] = {0};
    for (; unshadowed; unshadowed &= unshadowed - 1) {
        const int i = __builtin_ctz(unshadowed);
        const rc_ivec to_light = rc_ivec_sub(lamps[i].position, spot->position);
        const uint32_t cosine = rc_lambert(facing, rc_direction_of(to_light));
        if (cosine == 0)
            continue;
        const uint64_t reach = lamps[i].inverse_square ? falloff(&lamps[i], to_light) : RC_Q16_ONE;
        const uint64_t shine =
            response->highlight ? highlight(response, normal, rc_ivec_unit(to_light), to_viewer) : 0;
        for (int channel = 0; channel < 3; channel++) {
            levels[channel] += rc_diffuse_level(response->gains[i].diffuse[channel] * reach >> 16, cosine);
            glints[channel] += (response->gains[i].specular[channel] * reach >> 16) * shine >> 16;
        }
    }
    rc_color lit = 0;
    for (int channel = 0; channel < 3; channel++)
        lit |= rc_lit_channel(rc_color_channel(spot->base, channel), levels[channel], glints[channel])
               << 8 * channel;
    return lit;
}
