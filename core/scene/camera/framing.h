/* A camera and a light for scenes that give none. */
#ifndef RC_SCENE_CAMERA_FRAMING_H
#define RC_SCENE_CAMERA_FRAMING_H

#include "core/scene/scene.h"

/* The pose that fits the scene, keeping to the angles and the `fov` of a checked camera script. */
rc_keyframe rc_framing_start(const rc_scene *scene, const cJSON *script);
/* Above and to one side of the fitted camera. */
rc_light rc_framing_light(const rc_scene *scene);

#endif
