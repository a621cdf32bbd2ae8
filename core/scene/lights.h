/* A scene's point lights. */
#ifndef RC_SCENE_LIGHTS_H
#define RC_SCENE_LIGHTS_H

#include "core/json/json.h"
#include "core/scene/vector.h"

enum { RC_MAX_LIGHTS = 16 };

typedef struct rc_light {
    rc_vec3 position;
    bool at_eye; /* a headlight: it follows the camera, and has no `position` */
    rc_color color;
    double intensity;
    bool inverse_square; /* the light is then intensity / distance^2 */
} rc_light;

extern const rc_type rc_light_type;

/* Reads a checked list, and returns the number of lights. With no list, there is one white headlight. */
int rc_lights_read(const cJSON *list, rc_light lights[RC_MAX_LIGHTS]);

#endif
