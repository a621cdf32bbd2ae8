/* A scene's point lights and directional lights. */
#ifndef RC_SCENE_LIGHTS_H
#define RC_SCENE_LIGHTS_H

#include "core/scene/loader.h"
#include "core/scene/vector.h"

enum { RC_MAX_LIGHTS = 16 };

typedef struct rc_light_keyframe {
    int frame, unused;
    rc_vec3 position, direction, color;
    double intensity;
} rc_light_keyframe;

/* With the values of frame 0. */
typedef struct rc_light {
    rc_vec3 position;
    bool at_eye; /* a headlight: it follows the camera, and has no `position` */
    bool directional;
    rc_vec3 direction; /* in place of `position`: the way that its rays travel, of any length but 0 */
    rc_color color;
    double intensity;
    bool inverse_square; /* the light is then intensity / distance^2 */
    rc_track track;      /* has no keyframes for a default light */
} rc_light;

extern const rc_type rc_light_type;

/* Reads a checked list. With no list, there is one white headlight. */
rc_status rc_lights_read(rc_loader *loader, const rc_json *file, const cJSON *list,
                         rc_light lights[RC_MAX_LIGHTS], int *count, rc_error *err);
/* A colour between keyframes is rounded to 8 bits. */
rc_light rc_light_at(const rc_light *light, int frame);

#endif
