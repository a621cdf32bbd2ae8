/* Where the camera starts in a level whose script gives no position. Candidate views are scored, and the
 * first of the best is taken. Users' goldens depend on the scores. */
#ifndef RC_SCENE_CAMERA_START_POSE_H
#define RC_SCENE_CAMERA_START_POSE_H

#include "core/scene/camera/pose.h"
#include "core/scene/level/level.h"

/* Sets the position and the yaw: in open space, with a long view. */
void rc_level_start_pose(const rc_level *level, rc_pose *pose);

#endif
