/* All that decides a frame's pixels, hashed. It is taken from the scene as loaded and not from its files,
 * so paths, comments and line endings do not count, and neither do the poses of other frames. */
#ifndef RC_RENDER_FINGERPRINT_H
#define RC_RENDER_FINGERPRINT_H

#include "core/base/checksum.h"
#include "core/scene/scene.h"

/* What all frames share. */
rc_status rc_scene_fingerprint(rc_arena *arena, const rc_scene *scene, rc_checksum *out, rc_error *err);
rc_checksum rc_frame_fingerprint(rc_checksum scene, const rc_pose *pose);

#endif
