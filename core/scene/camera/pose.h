/* Where the camera is and what it sees in one frame. */
#ifndef RC_SCENE_CAMERA_POSE_H
#define RC_SCENE_CAMERA_POSE_H

#include "core/scene/vector.h"

typedef struct rc_pose {
    rc_vec3 position;
    double yaw, pitch, roll, fov;
    double near, far; /* depths along the view; `far` is 0 for no limit */
    /* In a walk with no level, the axis keys are counted:
     * `position` is from + counts * length; otherwise `length` is 0. */
    struct {
        rc_vec3 from, counts;
        double length;
    } strides;
} rc_pose;

typedef struct rc_basis {
    rc_vec3 right, up, forward;
} rc_basis;

rc_basis rc_pose_basis(const rc_pose *pose);
/* Sets yaw, pitch and roll. Where `target` or `up` leaves one of them open, it keeps its value. */
void rc_pose_look_at(rc_pose *pose, rc_vec3 target, rc_vec3 up);
/* The width of a pixel at depth 1. */
double rc_pose_pixel_size(const rc_pose *pose, int width);

#endif
