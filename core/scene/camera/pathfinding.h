/* Finds the cells that a tour passes, in integers. The goals are the local maxima of the distance to the
 * nearest wall. They are visited in greedy nearest-neighbour order, each by Dijkstra's algorithm over (cell,
 * heading) states, so that turning has a cost. */
#ifndef RC_SCENE_CAMERA_PATHFINDING_H
#define RC_SCENE_CAMERA_PATHFINDING_H

#include "core/scene/level/grid.h"

enum { RC_HEADINGS = 8 };

/* The step along x and z of each heading, in the order of yaw. */
extern const int rc_heading_steps[RC_HEADINGS][2];

typedef struct rc_waypoint {
    int x, z, heading;
} rc_waypoint;

typedef RC_LIST(rc_waypoint) rc_waypoints;

/* A round trip from `start`, an air cell, through the middle of each open area within `reach` cells of it.
 * Each waypoint is a step along its own heading from the one before, or a turn on the spot. A diagonal step
 * has air on both sides. `arena` also gets the search's memory. */
rc_status rc_find_round_trip(rc_arena *arena, const rc_grid *grid, rc_waypoint start, int reach,
                             rc_waypoints *out, rc_error *err);

#endif
