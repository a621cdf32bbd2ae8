#include "core/engine/columns/view.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/level/doors.h"

double rc_level_unit(const rc_level *level)
{
    return fmin(level->cell_size.x, level->cell_size.z);
}

rc_status rc_view_accepts(const char *engine, const rc_scene *scene, rc_error *err)
{
    const rc_level *level = scene->level;
    if (scene->objects.material_instances.count > 0 || !level)
        return rc_bad_input(err, "objects: %s cannot draw objects, only a level", engine);
    if (scene->shading)
        return rc_bad_input(err, "lights: %s cannot draw lights or shading", engine);
    if (scene->transparent)
        return rc_bad_input(err, "background: %s cannot draw a transparent one", engine);
    const char *place, *key = rc_level_triangle_key(level, &place);
    if (key)
        return rc_bad_input(err, "%s: %s draws no %s", place, engine, key);
    const double extent =
        fmax(level->grid.width * level->cell_size.x, level->grid.depth * level->cell_size.z);
    if (extent > RC_MAX_LEVEL_UNITS * rc_level_unit(level))
        return rc_bad_input(
            err, "level.cell_size: for %s, the level may be at most %d times a cell's shorter side", engine,
            RC_MAX_LEVEL_UNITS);
    return RC_OK;
}

static double horizon_shift(const rc_scene *scene, const rc_pose *pose)
{
    return rc_tan_degrees(pose->pitch) / rc_pose_pixel_size(pose, scene->width);
}

rc_status rc_view_accepts_pose(const char *engine, const rc_scene *scene, const rc_pose *pose, rc_error *err)
{
    const rc_level *level = scene->level;
    rc_player eye;
    if (pose->ortho > 0)
        return rc_bad_input(err, "ortho: %s cannot draw a parallel view", engine);
    if (fabs(remainder(pose->roll, 360)) > 1e-9)
        return rc_bad_input(err, "roll: %s cannot draw a roll (%g degrees)", engine, pose->roll);
    if (rc_cos_degrees(pose->pitch) <= 0 ||
        fabs(horizon_shift(scene, pose)) > RC_MAX_HORIZON_SHIFT * scene->samples)
        return rc_bad_input(
            err, "pitch: %g degrees is too steep for %s, which moves the horizon by %d pixels at most",
            pose->pitch, engine, RC_MAX_HORIZON_SHIFT);
    if (pose->position.y < 0 || pose->position.y > level->cell_size.y)
        return rc_bad_input(
            err, "position: %s needs the eye between floor and ceiling (y from 0 to %g), not at %g", engine,
            level->cell_size.y, pose->position.y);
    if (!rc_player_from_pose(level, pose, &eye))
        return rc_bad_input(
            err, "position: %s needs the eye inside the level (x 0 to %g, z 0 to %g), not at %g, %g", engine,
            level->grid.width * level->cell_size.x, level->grid.depth * level->cell_size.z, pose->position.x,
            pose->position.z);
    return RC_OK;
}

static uint32_t far_depth(const rc_level *level, const rc_pose *pose)
{
    if (!level->wrap)
        return pose->far > 0 ? rc_fixed_from(pose->far / rc_level_unit(level), 16) : UINT32_MAX;
    const double far = pose->far > 0 ? pose->far : rc_level_default_far(level);
    return rc_fixed_from(fmin(far / rc_level_unit(level), RC_MAX_LEVEL_UNITS), 16);
}

rc_view rc_view_from(const rc_scene *scene, const rc_pose *pose)
{
    const rc_level *level = scene->level;
    const double unit = rc_level_unit(level), wall_height = level->cell_size.y;
    const uint32_t drop = rc_fixed_from(1 - pose->position.y / wall_height, 16);
    rc_view view = {
        .eye_drop = RC_CLAMP(drop, 1, RC_Q16_ONE - 1),
        .first_row = (int32_t)lround((0.5 - scene->height / 2.0 - horizon_shift(scene, pose)) * RC_ROW_ONE),
        .row_scale =
            rc_ratio_from(ldexp(rc_pose_pixel_size(pose, scene->width) * unit / wall_height, 24 - 16)),
        .near = rc_fixed_from(pose->near / unit, 16),
        .far = far_depth(level, pose),
    };
    rc_player_from_pose(level, pose, &view.eye);
    return view;
}

uint32_t rc_fixed_opening(const rc_level *level, const rc_door *door, const rc_frame_state *state)
{
    /* Rounded down, so that a door is half open exactly when it lets the player through. */
    return (uint32_t)(fmin(rc_door_opening(level, door, state->frame, state->pose.position), 1) * RC_Q16_ONE);
}

void rc_column_tangents(const rc_scene *scene, double fov, int32_t *out)
{
    const bool angular = scene->raycast.angular && scene->engine == RC_RAYCAST;
    const uint32_t half_column = rc_fixed_from(1.0 / scene->width, 30);
    const uint32_t half_view = angular ? rc_angle_from(fov / 2) : rc_fixed_from(rc_tan_degrees(fov / 2), 24);
    for (int x = 0; x < scene->width; x++) {
        const rc_signed place = rc_signed_from((int64_t)(2 * x + 1 - scene->width) * half_column);
        uint32_t aside = rc_scale(place.magnitude, half_view, 30);
        if (angular)
            aside = rc_scale(rc_sine(&scene->trig, aside).magnitude, rc_secant(&scene->trig, aside), 16);
        out[x] = (int32_t)rc_signed_value((rc_signed){RC_MIN(aside, INT32_MAX), place.negative});
    }
}
