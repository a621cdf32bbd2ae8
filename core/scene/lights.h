/* A scene's `lights` and `shading`. */
#ifndef RC_SCENE_LIGHTS_H
#define RC_SCENE_LIGHTS_H

#include "core/scene/scene.h"

extern const rc_type rc_light_type;

/* Reads a checked scene. */
void rc_lights_read(const cJSON *root, rc_scene *scene);

#endif
