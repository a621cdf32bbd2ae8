/* A smooth round trip through a level, clear of its walls. The waypoints of pathfinding.h are subdivided,
 * rounded by Laplacian smoothing, and played as a Catmull-Rom spline that is parameterised by arc length. */
#ifndef RC_SCENE_CAMERA_TOUR_H
#define RC_SCENE_CAMERA_TOUR_H

#include "core/scene/camera/pose.h"
#include "core/scene/level/level.h"
#include "core/scene/sprites.h"

typedef struct rc_tour_point {
    double x, z, yaw; /* x and z in cells */
    double time;      /* the arc length so far, in which turning counts as distance too */
} rc_tour_point;

typedef struct rc_tour {
    rc_pose start;
    rc_vec3 cell_size;
    rc_tour_point *points;
    size_t count;
    double frames; /* of one round: a whole number */
} rc_tour;

extern const rc_type rc_tour_type;

/* `speed` is in units a frame, and above 0. Fails unless `start` is in an air cell; the caller adds the file
 * and key to the message. */
rc_status rc_tour_plan(rc_arena *arena, const rc_level *level, const rc_sprites *sprites,
                       const rc_pose *start, int reach, double speed, rc_tour *out, rc_error *err);
/* Past the end, the round repeats. */
rc_pose rc_tour_pose(const rc_tour *tour, int frame);

#endif
