/* Prepares again, for a frame, the objects, doors and lights that move. The result is what preparing a still
 * scene with that frame's values would give, so the pixels are the same. */
#ifndef RC_ENGINE_TRIANGLES_MOTION_H
#define RC_ENGINE_TRIANGLES_MOTION_H

#include "core/engine/triangles/prepared.h"

bool rc_geometry_moves(const rc_scene *scene);
bool rc_lights_move(const rc_scene *scene);
/* Sets the frame's `posed`, which is `prepared` itself if nothing moves. The memory that it takes from
 * `arena` is reused by the next frame. */
rc_status rc_pose_scene(rc_arena *arena, const rc_prepared_scene *prepared, const rc_frame_state *state,
                        rc_prepared_frame *frame, rc_error *err);

#endif
