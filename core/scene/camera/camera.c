/* Reads camera scripts. */
#include "core/scene/camera/camera.h"

#include "core/base/text.h"
#include "core/scene/keyframes.h"
#include "core/scene/transform.h"

#define DEGREES RC_NUMBER(-1e9, 1e9)

enum { MAX_CELLS_PER_FRAME = 16 };

static const rc_field POSE_FIELDS[] = {
    {"position", &rc_point_type, NULL, "The eye. Without it, a place that fits the scene."},
    {"yaw", DEGREES, NULL, "0 looks along +x; it grows to the right, towards +z."},
    {"pitch", DEGREES, NULL, "Grows upward."},
    {"roll", DEGREES, NULL, "Grows as the camera's right side dips."},
    {"look_at", &rc_point_type, NULL, "A point to face, in place of the three angles."},
    {"up", &rc_point_type, "[0, 1, 0]", "Which way is up, with `look_at`."},
    {"fov", RC_NUMBER(0.1, 179), "60", "The horizontal field of view."},
    {"ortho", RC_NUMBER(RC_MIN_SCALE, RC_MAX_COORDINATE), NULL,
     "In place of `fov`: the width of a parallel view, in world units. For `trace` and `raster`."},
    {"near", RC_NUMBER(0, RC_MAX_COORDINATE), "0", "What is at less than this depth is not drawn."},
    {"far", RC_POSITIVE(RC_MAX_COORDINATE), NULL, "What is deeper shows as background."},
    {0},
};

static const rc_field ORBIT_FIELDS[] = {
    {"center", &rc_point_type, NULL, "What the eye circles and faces. Without it, the middle of the scene."},
    {"radius", RC_POSITIVE(RC_MAX_COORDINATE), RC_REQUIRED,
     "The orbit starts on the +x side, heading for +z."},
    {"height", RC_COORDINATE, "0", "How far the eye is above `center`."},
    {"turns", RC_NUMBER(-1e6, 1e6), "1", "Negative goes the other way."},
    {0},
};

static const rc_field INPUT_FIELDS[] = {
    {"hold", RC_EITHER(RC_LIST_OF(RC_WORD(rc_key_names), 0, 10), RC_WORD(rc_key_names)), "[]",
     "The keys held down. `left` and `right` turn."},
    {"frames", RC_INTEGER(0, RC_MAX_FRAMES - 1), "1", "For how many frames."},
    {0},
};

static const rc_field FIELDS[] = {
    RC_VERSION_FIELD,
    {"keyframes", RC_LIST_OF(RC_KEYFRAME_TYPE("keyframe", POSE_FIELDS), 1, RC_MAX_FRAMES), NULL,
     "Poses to pass through. A key left out keeps its earlier value. The last keyframe is the last frame."},
    {"interpolation", RC_WORD(rc_interpolation_names), "\"linear\"",
     "Between keyframes. `smooth` starts and ends at rest, and never overshoots."},
    {"orbit", RC_RECORD("orbit", ORBIT_FIELDS), NULL, "Circles a point, in a loop with no repeated frame."},
    {"tour", &rc_tour_type, NULL, "Visits the level's open areas and returns, clear of the walls."},
    {"frames", RC_INTEGER(1, RC_MAX_FRAMES), NULL,
     "The length of an orbit, a still pose or a tour. Without it, a tour lasts one round."},
    {"inputs", RC_LIST_OF(RC_RECORD("input", INPUT_FIELDS), 0, RC_MAX_FRAMES), NULL,
     "Keys that move the player. Frame 0 shows the start; each held frame adds one."},
    {"speed", RC_NUMBER(0, RC_MAX_COORDINATE), NULL,
     "Units a frame. Without it, 1/32 of a cell in a level (1/16 on a tour), and otherwise 1."},
    {"turn_speed", RC_NUMBER(-360, 360), "2.8648", "Degrees a frame."},
    {0},
};

const rc_type rc_camera_type = {RC_KIND_RECORD, .name = "camera", .fields = FIELDS, .shared = POSE_FIELDS};

/* Overwrites the members of `key` that `item` gives, and keeps the others. */
static rc_status read_pose(const rc_json *file, const cJSON *item, rc_keyframe *key, rc_error *err)
{
    static const char *const ANGLES[] = {"yaw", "pitch", "roll"};
    rc_pose *pose = &key->pose;
    double *const angles[] = {&pose->yaw, &pose->pitch, &pose->roll};
    for (int i = 0; i < 3; i++) {
        RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"look_at", ANGLES[i], NULL}, err));
        rc_json_numbers(rc_json_get(item, ANGLES[i]), 1, angles[i]);
        key->has_target &= !rc_json_get(item, ANGLES[i]);
    }
    key->has_target |= rc_json_get(item, "look_at") != NULL;
    rc_json_numbers(rc_json_get(item, "position"), 3, pose->position.axis);
    rc_json_numbers(rc_json_get(item, "look_at"), 3, key->target.axis);
    rc_json_numbers(rc_json_get(item, "up"), 3, key->up.axis);
    const cJSON *fov = rc_json_get(item, "fov");
    if (fov && !rc_json_is_default(fov)) {
        RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"fov", "ortho", NULL}, err));
        pose->ortho = 0;
    }
    rc_json_numbers(fov, 1, &pose->fov);
    rc_json_numbers(rc_json_get(item, "ortho"), 1, &pose->ortho);
    rc_json_numbers(rc_json_get(item, "near"), 1, &pose->near);
    rc_json_numbers(rc_json_get(item, "far"), 1, &pose->far);

    if (rc_vec_length(key->up) == 0)
        return rc_bad_json(err, file, rc_json_get(item, "up"), "has no length, so it points nowhere");
    if (pose->far > 0 && pose->far <= pose->near)
        return rc_bad_json(err, file, item, "\"far\" (%g) must be above \"near\" (%g)", pose->far,
                           pose->near);
    if (key->has_target)
        rc_pose_look_at(pose, key->target, key->up);
    return RC_OK;
}

static rc_status check_target(const rc_json *file, const cJSON *item, const rc_keyframe *key, rc_error *err)
{
    if (key->has_target && rc_vec_length(rc_vec_sub(key->target, key->pose.position)) == 0)
        return rc_bad_json(err, file, item, "\"look_at\" is the eye's own position; move one of the two");
    return RC_OK;
}

static rc_status read_keyframes(rc_arena *arena, const rc_json *file, const cJSON *list, rc_camera *camera,
                                rc_error *err)
{
    rc_keyframe key = camera->start;
    key.frame = -1;
    for (const cJSON *item = list->child; item; item = item->next) {
        const rc_keyframe earlier = key;
        RC_TRY(rc_keyframe_check_order(file, item, earlier.frame, err));
        key.frame = rc_json_int(item, "frame");
        RC_TRY(read_pose(file, item, &key, err));
        RC_TRY(check_target(file, item, &key, err));
        /* A yaw that comes from a target has no number of turns, so it takes the short way round. */
        if (key.has_target)
            key.pose.yaw = earlier.pose.yaw + remainder(key.pose.yaw - earlier.pose.yaw, 360);
        camera->has_ortho |= key.pose.ortho > 0;
        RC_PUSH(arena, camera->keyframes, key, err);
    }
    camera->frames = key.frame + 1;
    return RC_OK;
}

static rc_status read_orbit(const rc_json *file, const cJSON *item, rc_camera *camera, rc_error *err)
{
    const cJSON *orbit = rc_json_get(item, "orbit");
    if (!rc_json_get(item, "frames"))
        return rc_bad_json(err, file, orbit, "needs \"frames\" beside it, to say how long it lasts");
    for (const char *const *key = (const char *[]){"position", "yaw", "pitch", "roll", NULL}; *key; key++)
        RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"orbit", *key, NULL}, err));
    camera->orbit.center = camera->start.target;
    rc_json_numbers(rc_json_get(orbit, "center"), 3, camera->orbit.center.axis);
    if (!rc_json_get(item, "look_at"))
        camera->start.target = camera->orbit.center;
    camera->orbit.radius = rc_json_number(orbit, "radius");
    camera->orbit.height = rc_json_number(orbit, "height");
    camera->orbit.turns = rc_json_number(orbit, "turns");
    return RC_OK;
}

static unsigned read_keys(const cJSON *hold)
{
    if (cJSON_IsString(hold))
        return 1u << (unsigned)rc_word_index(rc_key_names, hold->valuestring);
    unsigned keys = 0;
    for (const cJSON *key = hold->child; key; key = key->next)
        keys |= read_keys(key);
    return keys;
}

static rc_status read_speeds(const rc_json *file, const cJSON *item, rc_camera *camera, rc_error *err)
{
    const rc_level *level = camera->level;
    const double cell = level ? fmin(level->cell_size.x, level->cell_size.z) : 0;
    camera->speed = level ? cell / (camera->motion == RC_TOUR ? 16 : 32) : 1;
    rc_json_numbers(rc_json_get(item, "speed"), 1, &camera->speed);
    camera->turn_speed = rc_json_number(item, "turn_speed");
    if (!level || camera->motion != RC_INPUTS)
        return RC_OK;
    if (camera->speed > MAX_CELLS_PER_FRAME * cell)
        return rc_bad_json(err, file, rc_json_get(item, "speed"), "is past the limit of %d cells a frame",
                           MAX_CELLS_PER_FRAME);
    camera->player_speed = rc_player_speed_from(level, camera->speed, camera->turn_speed);
    rc_player player;
    const bool inside = rc_player_from_pose(level, &camera->start.pose, &player);
    if (!inside || rc_player_in_wall(level, player))
        return rc_bad_json(err, file, rc_json_get(item, "position"),
                           "the walk starts %s; start in an air cell",
                           inside ? "inside a wall" : "outside the level");
    return RC_OK;
}

static rc_status read_inputs(rc_arena *arena, const rc_json *file, const cJSON *list, rc_camera *camera,
                             rc_error *err)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        camera->frames += rc_json_int(item, "frames");
        if (camera->frames > RC_MAX_FRAMES)
            return rc_bad_json(err, file, item, "the walk is past the limit of %d frames", RC_MAX_FRAMES);
        RC_PUSH(arena, camera->inputs,
                ((rc_held_keys){read_keys(rc_json_get(item, "hold")), camera->frames - 1}), err);
    }
    return RC_OK;
}

static rc_status read_tour(rc_arena *arena, const rc_json *file, const cJSON *item, rc_camera *camera,
                           rc_error *err)
{
    const cJSON *tour = rc_json_get(item, "tour"), *position = rc_json_get(item, "position");
    if (camera->speed == 0)
        return rc_bad_json(err, file, rc_json_get(item, "speed"), "must be above 0 on a tour");
    if (camera->has_no_scene)
        return RC_OK;
    if (!camera->level)
        return rc_bad_json(err, file, tour,
                           "goes through a level, and there is none; use \"orbit\" for objects");
    RC_TRY_AT(file, position ? position : tour, err,
              rc_tour_plan(arena, camera->level, camera->sprites, &camera->start.pose,
                           rc_json_int(tour, "reach"), camera->speed, &camera->tour, err));
    if (!rc_json_get(item, "frames"))
        camera->frames = (int)fmin(camera->tour.frames, RC_MAX_FRAMES);
    return RC_OK;
}

rc_status rc_camera_read(rc_arena *arena, const rc_json *file, const cJSON *item, rc_camera *camera,
                         rc_error *err)
{
    RC_TRY(
        rc_json_at_most_one(file, item, (const char *[]){"keyframes", "inputs", "orbit", "tour", NULL}, err));
    RC_TRY(rc_json_at_most_one(file, item, (const char *[]){"keyframes", "inputs", "frames", NULL}, err));
    RC_TRY(rc_arena_printf(arena, &camera->place, err, "%s%s", file->path,
                           item == file->root ? "" : ": camera"));
    const cJSON *keyframes = rc_json_get(item, "keyframes"), *inputs = rc_json_get(item, "inputs");
    camera->motion = keyframes                    ? RC_KEYFRAMES
                     : inputs                     ? RC_INPUTS
                     : rc_json_get(item, "orbit") ? RC_ORBIT
                     : rc_json_get(item, "tour")  ? RC_TOUR
                                                  : RC_STILL;
    camera->frames = rc_json_get(item, "frames") ? rc_json_int(item, "frames") : 1;
    camera->interpolation = (rc_interpolation)rc_json_word(item, "interpolation", rc_interpolation_names);

    /* The default angles suit only the default position. */
    if (rc_json_get(item, "position") || rc_json_get(keyframes ? keyframes->child : NULL, "position"))
        camera->start.pose.yaw = camera->start.pose.pitch = 0;
    RC_TRY(read_pose(file, item, &camera->start, err));
    RC_TRY(read_speeds(file, item, camera, err));
    if (keyframes)
        return read_keyframes(arena, file, keyframes, camera, err);
    camera->has_ortho = camera->start.pose.ortho > 0;
    if (camera->motion == RC_ORBIT)
        return read_orbit(file, item, camera, err);
    RC_TRY(check_target(file, item, &camera->start, err));
    if (camera->motion == RC_TOUR)
        return read_tour(arena, file, item, camera, err);
    return inputs ? read_inputs(arena, file, inputs, camera, err) : RC_OK;
}
