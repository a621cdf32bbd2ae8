#include "core/scene/camera/player.h"

#include "core/base/numbers.h"
#include "core/scene/level/doors.h"

const char *const rc_key_names[] = {"forward", "back", "left", "right", "+x", "-x",
                                    "+y",      "-y",   "+z",   "-z",    NULL};

static bool is_air(const rc_level *level, rc_player player)
{
    return rc_grid_is_air(&level->grid, player.x >> 24, player.z >> 24);
}

static rc_player wrapped(const rc_level *level, rc_player player)
{
    if (level->wrap) {
        player.x = rc_floor_mod(player.x, (int64_t)level->grid.width << 24);
        player.z = rc_floor_mod(player.z, (int64_t)level->grid.depth << 24);
    }
    return player;
}

static int64_t coordinate(double position, double cell_size, int count, bool wrap)
{
    const double cells = position / cell_size;
    return llround(ldexp(wrap ? fmod(cells, count) : fmin(fmax(cells, -1), count + 1), 24));
}

bool rc_player_from_pose(const rc_level *level, const rc_pose *pose, rc_player *out)
{
    const rc_player exact = {coordinate(pose->position.x, level->cell_size.x, level->grid.width, level->wrap),
                             coordinate(pose->position.z, level->cell_size.z, level->grid.depth, level->wrap),
                             rc_angle_from(pose->yaw)};
    /* An eye exactly on a wall's face belongs to the air beside it. */
    for (int nudge = 0; nudge < 4; nudge++) {
        *out = wrapped(level, (rc_player){exact.x - nudge % 2, exact.z - nudge / 2, exact.yaw});
        if (is_air(level, *out))
            return true;
    }
    *out = wrapped(level, exact);
    return rc_grid_holds(&level->grid, out->x >> 24, out->z >> 24);
}

void rc_player_to_pose(const rc_level *level, rc_player player, rc_pose *pose)
{
    pose->position.x = ldexp((double)player.x, -24) * level->cell_size.x;
    pose->position.z = ldexp((double)player.z, -24) * level->cell_size.z;
    pose->yaw = rc_angle_degrees(player.yaw);
}

bool rc_player_in_wall(const rc_level *level, rc_player player)
{
    return !is_air(level, player);
}

rc_player_speed rc_player_speed_from(const rc_level *level, double speed, double turn_speed)
{
    const rc_vec3 size = level->cell_size;
    const double strides = fmax(1, ceil(speed / fmin(size.x, size.z)));
    return (rc_player_speed){rc_fixed_from(speed / strides / size.x, 24),
                             rc_fixed_from(speed / strides / size.z, 24), (int)strides,
                             rc_angle_from(turn_speed)};
}

/* A door that closes on the player does not hold it. */
static bool meets_door(const rc_level *level, int frame, rc_player from, rc_player to)
{
    const rc_door *door = rc_level_door_at(level, to.x >> 24, to.z >> 24);
    if (!door || door == rc_level_door_at(level, from.x >> 24, from.z >> 24))
        return false;
    rc_pose pose = {0};
    rc_player_to_pose(level, to, &pose);
    return rc_door_opening(level, door, frame, pose.position) < RC_PASSABLE_OPENING;
}

static void try_move(const rc_level *level, int frame, rc_player *player, int64_t along_x, int64_t along_z)
{
    const rc_player moved =
        wrapped(level, (rc_player){player->x + along_x, player->z + along_z, player->yaw});
    if (is_air(level, moved) && !meets_door(level, frame, *player, moved))
        *player = moved;
}

static int64_t scale_by(uint32_t stride, rc_signed direction)
{
    return rc_signed_value((rc_signed){rc_scale(direction.magnitude, stride, 24), direction.negative});
}

void rc_player_step(const rc_level *level, const rc_trig *trig, const rc_player_speed *player_speed,
                    unsigned keys, int frame, rc_player *player)
{
    player->yaw -= (rc_angle)rc_key_axis(keys, RC_KEY_LEFT) * player_speed->turn;
    const int ahead = rc_key_axis(keys, RC_KEY_FORWARD);
    const int64_t ahead_x = ahead * scale_by(player_speed->stride_x, rc_cosine(trig, player->yaw));
    const int64_t ahead_z = ahead * scale_by(player_speed->stride_z, rc_sine(trig, player->yaw));
    for (int i = 0; i < player_speed->strides_per_frame; i++) {
        try_move(level, frame, player, ahead_x, 0);
        try_move(level, frame, player, 0, ahead_z);
        try_move(level, frame, player, rc_key_axis(keys, RC_KEY_PLUS_X) * (int64_t)player_speed->stride_x, 0);
        try_move(level, frame, player, 0,
                 rc_key_axis(keys, RC_KEY_PLUS_X + 4) * (int64_t)player_speed->stride_z);
    }
}
