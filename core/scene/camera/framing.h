/* The default camera and light. Objects are framed as by "zoom to fit": a view frustum of fixed direction is
 * moved until its planes touch the mesh. */
#ifndef RC_SCENE_CAMERA_FRAMING_H
#define RC_SCENE_CAMERA_FRAMING_H

#include "core/scene/camera/camera.h"
#include "core/scene/instances.h"
#include "core/scene/lights.h"

/* The fraction of the picture's width or height that the objects take, and the way that the camera looks. */
#define RC_FRAMING_FILL 0.88
#define RC_FRAMING_YAW (-120)

/* A single point has no size, so it is given one. */
double rc_framing_diagonal(rc_box bounds);
/* Passes each point that a view must hold: those of the mesh that are drawn, and `hull`. */
void rc_framing_visit(const rc_mesh *mesh, const rc_points *hull, void (*visit)(void *context, rc_vec3 point),
                      void *context);

rc_keyframe rc_framing_of_level(const rc_level *level);
/* Keeps the angles and the `fov` of `script`, a checked camera script. The view holds the mesh and the
 * points of `hull`. `bounds` are theirs, and `width` and `height` the picture's. */
rc_keyframe rc_framing_of_mesh(const rc_mesh *mesh, const rc_points *hull, rc_box bounds, int width,
                               int height, const cJSON *script);
/* A light above the default camera and to one side of it. */
rc_light rc_framing_light(rc_box bounds);

#endif
