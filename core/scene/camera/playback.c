/* Plays a camera script: keyframes, orbits, walks and tours. */
#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/camera/camera.h"

static rc_pose keyframed_pose(const rc_camera *camera, int frame)
{
    const rc_track track = {camera->keyframes.items, camera->keyframes.count, sizeof(rc_keyframe),
                            camera->interpolation};
    rc_keyframe between;
    const rc_keyframe *key = rc_track_at(&track, frame, &between);
    if (frame <= key->frame || camera->interpolation == RC_STEP)
        return key->pose;
    if (key->pose.far == 0) /* 0 means no far plane, which cannot be interpolated. */
        between.pose.far = 0;
    if (key->pose.ortho == 0 || key[1].pose.ortho == 0) { /* Between projections there is a cut. */
        between.pose.ortho = key->pose.ortho;
        between.pose.fov = key[1].pose.ortho == key->pose.ortho ? between.pose.fov : key->pose.fov;
    }
    if (key->has_target && key[1].has_target)
        rc_pose_look_at(&between.pose, between.target, between.up);
    return between.pose;
}

static rc_pose orbit_pose(const rc_camera *camera, int frame)
{
    const double angle = camera->orbit.phase + 360 * camera->orbit.turns * frame / camera->frames,
                 radius = camera->orbit.radius;
    rc_pose pose = camera->start.pose;
    pose.position =
        rc_vec_add(camera->orbit.center, rc_vec(radius * rc_cos_degrees(angle), camera->orbit.height,
                                                radius * rc_sin_degrees(angle)));
    rc_pose_look_at(&pose, camera->start.target, camera->start.up);
    return pose;
}

static void walk_in_level(rc_playback *playback)
{
    const rc_camera *camera = playback->camera;
    rc_player_step(camera->level, camera->trig, &camera->player_speed, playback->keys, playback->frame,
                   &playback->player);
    rc_player_to_pose(camera->level, playback->player, &playback->pose);
    const int rising = rc_key_axis(playback->keys, RC_KEY_PLUS_X + 2);
    const double height = playback->pose.position.y + rising * camera->speed;
    if (height > 0 && height < camera->level->cell_size.y)
        playback->pose.position.y = height;
}

static void walk_freely(rc_playback *playback)
{
    const rc_camera *camera = playback->camera;
    rc_pose *pose = &playback->pose;
    pose->yaw -= rc_key_axis(playback->keys, RC_KEY_LEFT) * camera->turn_speed;
    rc_vec3 heading = rc_vec_scale(rc_pose_basis(pose).forward, rc_key_axis(playback->keys, RC_KEY_FORWARD));
    const rc_vec3 from = playback->frame == 1 ? pose->position : pose->axis_steps.from;
    pose->axis_steps.from = rc_vec_add(from, rc_vec_scale(heading, camera->speed));
    pose->axis_steps.length = camera->speed;
    for (int axis = 0; axis < 3; axis++)
        pose->axis_steps.counts.axis[axis] += rc_key_axis(playback->keys, RC_KEY_PLUS_X + 2 * axis);
    pose->position = rc_vec_add(pose->axis_steps.from, rc_vec_scale(pose->axis_steps.counts, camera->speed));
}

static rc_pose walked_pose(rc_playback *playback, int frame)
{
    const rc_camera *camera = playback->camera;
    if (playback->frame == 0 || frame < playback->frame) {
        *playback = (rc_playback){.camera = camera, .pose = camera->start.pose};
        if (camera->level)
            rc_player_from_pose(camera->level, &playback->pose, &playback->player);
    }
    while (playback->frame < frame) {
        playback->frame++;
        while (camera->inputs.items[playback->input].last_frame < playback->frame)
            playback->input++;
        playback->keys = camera->inputs.items[playback->input].keys;
        (camera->level ? walk_in_level : walk_freely)(playback);
    }
    return playback->pose;
}

rc_pose rc_playback_seek(rc_playback *playback, int frame)
{
    switch (playback->camera->motion) {
    case RC_KEYFRAMES:
        return keyframed_pose(playback->camera, frame);
    case RC_ORBIT:
        return orbit_pose(playback->camera, frame);
    case RC_INPUTS:
        return walked_pose(playback, frame);
    case RC_TOUR:
        return rc_tour_pose(&playback->camera->tour, frame);
    default:
        return playback->camera->start.pose;
    }
}

rc_frame_state rc_playback_state(rc_playback *playback, int frame)
{
    return (rc_frame_state){frame, rc_playback_seek(playback, RC_MIN(frame, playback->camera->frames - 1))};
}
