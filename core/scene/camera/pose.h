/* The camera in one frame: position, Euler angles in degrees, field of view and clipping planes. */
#ifndef RC_SCENE_CAMERA_POSE_H
#define RC_SCENE_CAMERA_POSE_H

#include "core/scene/vector.h"

typedef struct rc_pose {
    rc_vec3 position;
    double yaw, pitch, roll, fov;
    double ortho;     /* the width of a parallel view, which has no `fov`; otherwise 0 */
    double near, far; /* depths along the view; `far` is 0 for no limit */
    /* The trace core moves its eye in whole fixed-point steps. So that the C model can do the same, a walk
     * with no level counts the axis keys' steps: `position` is from + counts * length. Otherwise `length` is
     * 0. */
    struct {
        rc_vec3 from, counts;
        double length;
    } axis_steps;
} rc_pose;

typedef struct rc_basis {
    rc_vec3 right, up, forward;
} rc_basis;

rc_basis rc_pose_basis(const rc_pose *pose);
/* Sets yaw, pitch and roll. Where `target` or `up` does not determine one of them, it keeps its value. */
void rc_pose_look_at(rc_pose *pose, rc_vec3 target, rc_vec3 up);
/* The width of a pixel at depth 1, or in a parallel view at any depth. */
double rc_pose_pixel_size(const rc_pose *pose, int width);

#endif
