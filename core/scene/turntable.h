/* A turntable: an orbit that is fitted to the scene, with lights that go round beside the camera. */
#ifndef RC_SCENE_TURNTABLE_H
#define RC_SCENE_TURNTABLE_H

#include "core/scene/scene.h"

enum { RC_MAX_TURNTABLE_FRAMES = 100000 };

/* In the checked document of a bare model, replaces defaults by the values that show it best. */
void rc_turntable_dress_model(cJSON *root, const rc_scene_overrides *overrides);
/* Sets the camera of a scene that is otherwise read, and adds to its lights. Of `script`, a checked camera
 * script, only the starting angles and the projection count. */
rc_status rc_turntable_apply(rc_loader *loader, const cJSON *script, int frames, rc_scene *scene,
                             rc_error *err);

#endif
