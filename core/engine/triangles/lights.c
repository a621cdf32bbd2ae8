#include "core/engine/triangles/lights.h"

#include <math.h>

/* A light this strong already saturates whatever it reaches. */
#define MAX_INTENSITY 0x1p20

static uint64_t gain(double strength, const rc_light *light, int channel)
{
    const double intensity = light->inverse_square ? 1 : fmin(light->intensity, MAX_INTENSITY);
    return (uint64_t)llround(strength * intensity * rc_color_channel(light->color, channel) / 255 *
                             RC_Q12_ONE);
}

uint32_t rc_ambient_term(const rc_material *material)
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
static rc_status build_highlight(rc_arena *arena, double shininess, rc_lighting_coefficients *out,
                                 rc_error *err)
{
    int span_bits = 30;
    while (power(1 - ldexp(1, span_bits - 1 - 30), shininess) < 0x1p-13)
        span_bits--;
    uint16_t *table;
    RC_NEW(arena, table, RC_NO_HIGHLIGHT + 1, err);
    out->highlight_shift = span_bits - RC_HIGHLIGHT_BITS;
    for (int i = 0; i <= RC_HIGHLIGHT_STEPS; i++)
        table[i] = (uint16_t)rc_fixed_from(
            power(fmax(1 - ldexp(i + 0.5, out->highlight_shift - 30), 0), shininess), 12);
    out->highlight = table;
    return RC_OK;
}

rc_status rc_lighting_coefficients_build(rc_arena *arena, const rc_scene *scene, const rc_material *material,
                                         const rc_lighting_coefficients *same_shininess,
                                         rc_lighting_coefficients *out, rc_error *err)
{
    rc_gains *gains;
    uint64_t max_gain = 0;
    RC_NEW(arena, gains, scene->light_count, err);
    for (int i = 0; i < scene->light_count; i++)
        for (int channel = 0; channel < 3; channel++) {
            gains[i].diffuse[channel] = rc_diffuse_gain(material, &scene->lights[i], channel);
            max_gain = RC_MAX(max_gain, gains[i].diffuse[channel]);
            gains[i].specular[channel] = gain(material->specular, &scene->lights[i], channel);
        }
    *out = (rc_lighting_coefficients){.ambient = rc_ambient_term(material),
                                      .gains = gains,
                                      .max_gain = max_gain,
                                      .phong = material->model == RC_PHONG};
    if (material->specular <= 0)
        return RC_OK;
    if (!same_shininess)
        return build_highlight(arena, material->shininess, out, err);
    out->highlight = same_shininess->highlight;
    out->highlight_shift = same_shininess->highlight_shift;
    return RC_OK;
}

rc_point_light rc_point_light_from(const rc_light *light, int exponent)
{
    if (light->directional) {
        const rc_vec3 back = rc_vec_scale(rc_vec_unit(light->direction), -ldexp(1, RC_DIRECTIONAL_SPAN_BITS));
        return (rc_point_light){
            rc_ivec_times(rc_ivec_of(rc_round(back.x), rc_round(back.y), rc_round(back.z)),
                          1 << (RC_DIRECTIONAL_DISTANCE_BITS - RC_DIRECTIONAL_SPAN_BITS)),
            .directional = true};
    }
    int bits;
    const double mantissa = frexp(light->intensity, &bits);
    return (rc_point_light){.inverse_square = light->inverse_square,
                            .power = rc_fixed_from(mantissa, 31),
                            .power_exponent = bits - 31 + 2 * exponent};
}
