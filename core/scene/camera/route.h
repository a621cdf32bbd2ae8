/* The cells that a tour passes, planned in integers. */
#ifndef RC_SCENE_CAMERA_ROUTE_H
#define RC_SCENE_CAMERA_ROUTE_H

#include "core/scene/level/grid.h"

enum { RC_HEADINGS = 8 };

/* The step along x and z of each heading, in the order of yaw. */
extern const int rc_heading_steps[RC_HEADINGS][2];

typedef struct rc_stop {
    int x, z, heading;
} rc_stop;

typedef RC_LIST(rc_stop) rc_route;

/* A round trip from `start`, an air cell, by the middle of each open area within `reach` cells of it.
 * Each stop is a step along its own heading from the one before, or a turn on the spot. A diagonal step has
 * air on both sides. `arena` also gets the search's memory. */
rc_status rc_route_plan(rc_arena *arena, const rc_grid *grid, rc_stop start, int reach, rc_route *out,
                        rc_error *err);

#endif
