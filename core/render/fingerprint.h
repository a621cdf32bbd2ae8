/* All that decides a frame's pixels, hashed: every key of the scene's document, and what its files hold once
 * they are loaded. So paths, comments and line endings do not count, and neither do other frames' poses and
 * keyframes. */
#ifndef RC_RENDER_FINGERPRINT_H
#define RC_RENDER_FINGERPRINT_H

#include "core/base/checksum.h"
#include "core/scene/scene.h"

/* What all frames share. */
rc_status rc_scene_fingerprint(rc_arena *arena, const rc_scene *scene, rc_checksum *out, rc_error *err);
rc_checksum rc_frame_fingerprint(rc_checksum shared, const rc_scene *scene, const rc_frame_state *state);

#endif
