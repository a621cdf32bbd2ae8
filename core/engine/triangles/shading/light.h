/* Materials and lights as the integers that shading works with. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_LIGHT_H
#define RC_ENGINE_TRIANGLES_SHADING_LIGHT_H

#include "core/engine/triangles/shading/lambert.h"
#include "core/fixed/fixed.h"
#include "core/scene/scene.h"

enum { RC_HIGHLIGHT_BITS = 12, RC_HIGHLIGHT_STEPS = 1 << RC_HIGHLIGHT_BITS };
/* One past the table's last step, an entry of 0. */
enum { RC_NO_HIGHLIGHT = RC_HIGHLIGHT_STEPS + 1 };

/* Q.12 */
uint32_t rc_ambient_level(const rc_material *material);
uint64_t rc_diffuse_gain(const rc_material *material, const rc_light *light, int channel);

/* One light on one material, in Q.12 a channel. */
typedef struct rc_gains {
    uint64_t diffuse[3], specular[3];
} rc_gains;

/* How a material answers the scene's lights. */
typedef struct rc_response {
    uint32_t ambient;
    const rc_gains *gains; /* one a light */
    uint64_t most_gain;    /* of the diffuse ones */
    bool phong;
    /* cosine^shininess in Q.12, by Q.30 (1 - cosine) >> highlight_shift; NULL with no specular light */
    const uint16_t *highlight;
    int highlight_shift;
} rc_response;

typedef struct rc_lamp {
    rc_ivec position;
    bool inverse_square;
    /* Then the light at distance d is power * 2^power_exponent / d^2. */
    uint32_t power;
    int power_exponent;
} rc_lamp;

/* Shares the table of `same_shininess`, which has a highlight or is NULL. */
rc_status rc_response_build(rc_arena *arena, const rc_scene *scene, const rc_material *material,
                            const rc_response *same_shininess, rc_response *out, rc_error *err);
/* For a space with 2^exponent units to a world unit. The position is left to the caller. */
rc_lamp rc_lamp_from(const rc_light *light, int exponent);

#endif
