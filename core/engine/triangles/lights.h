/* Materials and lights as the integers that shading works with. */
#ifndef RC_ENGINE_TRIANGLES_LIGHTS_H
#define RC_ENGINE_TRIANGLES_LIGHTS_H

#include "core/engine/triangles/ivec.h"
#include "core/fixed/fixed.h"
#include "core/scene/scene.h"

enum { RC_HIGHLIGHT_BITS = 12, RC_HIGHLIGHT_STEPS = 1 << RC_HIGHLIGHT_BITS };
/* One past the specular table's last step is an entry of 0. */
enum { RC_NO_HIGHLIGHT = RC_HIGHLIGHT_STEPS + 1 };

/* Q.12 */
uint32_t rc_ambient_term(const rc_material *material);
uint64_t rc_diffuse_gain(const rc_material *material, const rc_light *light, int channel);

/* A light's colour and intensity times a material's diffuse and specular strength: Q.12 for each channel. */
typedef struct rc_gains {
    uint64_t diffuse[3], specular[3];
} rc_gains;

/* The constants of the lighting equation for one material under the scene's lights. */
typedef struct rc_lighting_coefficients {
    uint32_t ambient;
    const rc_gains *gains; /* one for each light */
    uint64_t max_gain;     /* the largest diffuse gain */
    bool phong;
    /* The specular table: cosine^shininess in Q.12, indexed by Q.30 (1 - cosine) >> highlight_shift. NULL
     * with no specular light. */
    const uint16_t *highlight;
    int highlight_shift;
} rc_lighting_coefficients;

/* A directional light's `position` is so far out that it is in one direction from all of a scene. */
enum { RC_DIRECTIONAL_SPAN_BITS = 31, RC_DIRECTIONAL_DISTANCE_BITS = 59 };

typedef struct rc_point_light {
    rc_ivec position;
    bool directional;
    bool inverse_square;
    /* With inverse_square, the intensity at distance d is power * 2^power_exponent / d^2. */
    uint32_t power;
    int power_exponent;
} rc_point_light;

/* `same_shininess` is NULL, or has a specular table to reuse. */
rc_status rc_lighting_coefficients_build(rc_arena *arena, const rc_scene *scene, const rc_material *material,
                                         const rc_lighting_coefficients *same_shininess,
                                         rc_lighting_coefficients *out, rc_error *err);
/* For a space with 2^exponent units to a world unit. The position is left to the caller, unless the light
 * is directional. */
rc_point_light rc_point_light_from(const rc_light *light, int exponent);

/* The span of a shadow ray. Those of a directional light are all the same, and longer than a scene is wide.
 */
static inline rc_ivec rc_span_to_light(const rc_point_light *light, rc_ivec from)
{
    return light->directional
               ? rc_ivec_shift_down(light->position, RC_DIRECTIONAL_DISTANCE_BITS - RC_DIRECTIONAL_SPAN_BITS)
               : rc_ivec_sub(light->position, from);
}

#endif
