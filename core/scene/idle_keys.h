/* Warnings for keys that have no effect: under the scene's engine, or beside its other keys. */
#ifndef RC_SCENE_IDLE_KEYS_H
#define RC_SCENE_IDLE_KEYS_H

#include "core/scene/scene.h"

/* Both take checked documents. A key that has its default value is passed over, and so is a material or wall
 * type that is defined but not used, or hidden by a wireframe. Where many keys are idle for one reason, the
 * first stands for all. */
void rc_warn_of_idle_keys(const rc_json *file, const rc_scene *scene, const rc_warnings *warnings);
/* `script` is the file's root, or a scene's `camera`. */
void rc_warn_of_idle_camera_keys(const rc_json *file, const cJSON *script, const rc_warnings *warnings);

#endif
