/* Plays a camera script: keyframes, orbits, walks and tours. */
#include "core/fixed/degrees.h"
#include "core/scene/camera/camera.h"

#include <stddef.h>
#include <string.h>

/* Every number of a keyframe from `pose` on is interpolated alike. */
enum { CHANNELS = (sizeof(rc_keyframe) - offsetof(rc_keyframe, pose)) / sizeof(double) };

static double channel(const rc_keyframe *key, size_t index)
{
    double value;
    memcpy(&value, (const char *)key + offsetof(rc_keyframe, pose) + index * sizeof value, sizeof value);
    return value;
}

static double slope_after(const rc_keyframe *key, size_t index)
{
    return (channel(key + 1, index) - channel(key, index)) / (key[1].frame - key->frame);
}

/* The harmonic mean of the slopes on both sides keeps the cubic Hermite spline monotone: it cannot overshoot
 * into a wall. */
static double tangent(const rc_camera *camera, const rc_keyframe *key, size_t index)
{
    if (key == camera->keyframes.items || key == camera->keyframes.items + camera->keyframes.count - 1)
        return 0;
    const double before = slope_after(key - 1, index), after = slope_after(key, index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double interpolate(const rc_camera *camera, const rc_keyframe *key, size_t index, int frame)
{
    const double duration = key[1].frame - key->frame, t = (frame - key->frame) / duration;
    const double from = channel(key, index), rise = channel(key + 1, index) - from;
    if (camera->interpolation == RC_LINEAR)
        return from + rise * t;
    const double tangents = tangent(camera, key, index) * (1 - t) - tangent(camera, key + 1, index) * t;
    return from + rise * t * t * (3 - 2 * t) + tangents * duration * t * (1 - t);
}

static const rc_keyframe *keyframe_before(const rc_camera *camera, int frame)
{
    size_t low = 0, high = camera->keyframes.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(camera->keyframes.items[middle].frame <= frame ? &low : &high) = middle;
    }
    return &camera->keyframes.items[low];
}

static rc_pose keyframed_pose(const rc_camera *camera, int frame)
{
    const rc_keyframe *key = keyframe_before(camera, frame);
    if (frame <= key->frame || camera->interpolation == RC_STEP)
        return key->pose;
    double values[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        values[i] = interpolate(camera, key, i, frame);
    rc_keyframe between;
    memcpy((char *)&between + offsetof(rc_keyframe, pose), values, sizeof values);
    if (key->pose.far == 0) /* 0 means no far plane, which cannot be interpolated. */
        between.pose.far = 0;
    if (key->has_target && key[1].has_target)
        rc_pose_look_at(&between.pose, between.target, between.up);
    return between.pose;
}

static rc_pose orbit_pose(const rc_camera *camera, int frame)
{
    const double angle = 360 * camera->orbit.turns * frame / camera->frames, radius = camera->orbit.radius;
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
    rc_player_step(camera->level, camera->trig, &camera->player_speed, playback->keys, &playback->player);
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
