/* A smooth round trip through a level, clear of its walls. */
#ifndef RC_SCENE_CAMERA_TOUR_H
#define RC_SCENE_CAMERA_TOUR_H

#include "core/scene/camera/pose.h"
#include "core/scene/level/level.h"

typedef struct rc_tour_point {
    double x, z, yaw; /* x and z in cells */
    double time;      /* the distance so far, in which turning counts too */
} rc_tour_point;

typedef struct rc_tour {
    rc_pose start;
    rc_vec3 cell_size;
    rc_tour_point *points;
    size_t count;
    double frames; /* of one round: a whole number */
} rc_tour;

extern const rc_type rc_tour_type;

/* `speed` is in units a frame, and above 0. Fails, naming no place, unless `start` is in an air cell. */
rc_status rc_tour_plan(rc_arena *arena, const rc_level *level, const rc_pose *start, int reach, double speed,
                       rc_tour *out, rc_error *err);
/* Past the end, the round repeats. */
rc_pose rc_tour_pose(const rc_tour *tour, int frame);

#endif
