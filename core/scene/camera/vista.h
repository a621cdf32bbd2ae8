/* Where the camera starts in a generated level. */
#ifndef RC_SCENE_CAMERA_VISTA_H
#define RC_SCENE_CAMERA_VISTA_H

#include "core/scene/level/grid.h"

/* An air cell, and a step to one of its eight neighbours to look along. */
typedef struct rc_vista {
    int x, z, step_x, step_z;
} rc_vista;

/* The view with the most to see. Only the corner at the origin is searched, so size costs nothing. */
rc_vista rc_vista_find(const rc_grid *generated);

#endif
