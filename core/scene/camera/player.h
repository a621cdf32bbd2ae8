/* The player that held keys move through a level. Collisions are tested one axis at a time, so it slides
 * along walls. The fixed-point arithmetic is the same as in hdl/raycast/rc_raycast_player.sv. */
#ifndef RC_SCENE_CAMERA_PLAYER_H
#define RC_SCENE_CAMERA_PLAYER_H

#include "core/fixed/trig.h"
#include "core/scene/camera/pose.h"
#include "core/scene/level/level.h"

/* Bit numbers, in the order of rc_key_names. */
typedef enum rc_key {
    RC_KEY_FORWARD,
    RC_KEY_BACK,
    RC_KEY_LEFT,
    RC_KEY_RIGHT,
    RC_KEY_PLUS_X, /* then -x, +y, -y, +z, -z */
} rc_key;

extern const char *const rc_key_names[];

/* A pair of opposite keys as an input axis: 1 for the key `first`, -1 for the one after it, 0 for both or
 * neither. */
static inline int rc_key_axis(unsigned keys, int first)
{
    return (int)(keys >> first & 1) - (int)(keys >> (first + 1) & 1);
}

typedef struct rc_player {
    int64_t x, z; /* cells, with 24 fraction bits */
    rc_angle yaw;
} rc_player;

typedef struct rc_player_speed {
    uint32_t stride_x, stride_z; /* Q8.24 cells; at most 1, so that no stride can jump a wall */
    int strides_per_frame;
    rc_angle turn;
} rc_player_speed;

/* False if the pose is outside a level that does not wrap. */
bool rc_player_from_pose(const rc_level *level, const rc_pose *pose, rc_player *out);
void rc_player_to_pose(const rc_level *level, rc_player player, rc_pose *pose);
bool rc_player_in_wall(const rc_level *level, rc_player player);

rc_player_speed rc_player_speed_from(const rc_level *level, double speed, double turn_speed);
/* One frame: turns, then moves along x and along z, leaving out a move that would enter a wall, or the
 * cell of a door that is less than half open in that frame. */
void rc_player_step(const rc_level *level, const rc_trig *trig, const rc_player_speed *player_speed,
                    unsigned keys, int frame, rc_player *player);

#endif
