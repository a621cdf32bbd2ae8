#include "core/scene/camera/framing.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"

/* The share of the picture's width or height that the objects take. */
#define FILL 0.88

/* A frustum of given direction and angles, pushed against points until it touches them. */
typedef struct frustum {
    rc_vec3 origin;
    rc_basis basis;
    double slope[2];    /* across and upward */
    double reach[2][2]; /* where the two planes of each pair cross depth 0, counted outward */
    double nearest;
} frustum;

static void enclose(frustum *view, rc_vec3 point)
{
    const rc_vec3 offset = rc_vec_sub(point, view->origin);
    const double depth = rc_vec_dot(offset, view->basis.forward);
    const double aside[2] = {rc_vec_dot(offset, view->basis.right), rc_vec_dot(offset, view->basis.up)};
    for (int i = 0; i < 2; i++) {
        view->reach[i][0] = RC_MAX(view->reach[i][0], aside[i] - view->slope[i] * depth);
        view->reach[i][1] = RC_MAX(view->reach[i][1], -aside[i] - view->slope[i] * depth);
    }
    view->nearest = RC_MIN(view->nearest, depth);
}

static rc_vec3 middle(rc_box box)
{
    return rc_vec_scale(rc_vec_add(box.low, box.high), 0.5);
}

/* A single point has no size, so any will do. */
static double diagonal(rc_box box)
{
    const double length = rc_vec_length(rc_vec_sub(box.high, box.low));
    return length > 0 ? length : 1;
}

static rc_vec3 fitted_eye(const rc_scene *scene, rc_box box, const rc_pose *pose)
{
    const double slope = FILL * rc_tan_degrees(pose->fov / 2);
    frustum view = {middle(box),
                    rc_pose_basis(pose),
                    {slope, slope * scene->height / scene->width},
                    {{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}},
                    INFINITY};
    const rc_mesh *mesh = &scene->objects;
    for (size_t i = 0; i < mesh->triangles.count; i++)
        for (int corner = 0; corner < 3; corner++)
            enclose(&view, mesh->positions.items[mesh->triangles.items[i].positions[corner]]);
    for (size_t i = 0; i < mesh->strokes.count; i++)
        for (int end = 0; end < 2; end++)
            enclose(&view, mesh->positions.items[mesh->strokes.items[i].positions[end]]);

    double depth = view.nearest - diagonal(box) / 8;
    rc_vec3 eye = view.origin;
    for (int i = 0; i < 2; i++) {
        const double *reach = view.reach[i];
        depth = fmin(depth, -(reach[0] + reach[1]) / (2 * view.slope[i]));
        eye = rc_vec_add(eye, rc_vec_scale(i ? view.basis.up : view.basis.right, (reach[0] - reach[1]) / 2));
    }
    return rc_vec_add(eye, rc_vec_scale(view.basis.forward, depth));
}

rc_keyframe rc_framing_start(const rc_scene *scene, const cJSON *script)
{
    if (scene->level) {
        rc_keyframe start = {.target = rc_vec_scale(rc_level_extent(scene->level), 0.5)};
        rc_level_fit_pose(scene->level, &start.pose);
        return start;
    }
    const rc_box box = scene->bounds;
    rc_keyframe start = {.target = middle(box), .pose = {.yaw = -120, .pitch = -30}};
    const cJSON *keyframes = rc_json_get(script, "keyframes");
    const cJSON *const poses[] = {script, keyframes ? keyframes->child : NULL};
    rc_pose seen = start.pose;
    for (size_t i = 0; i < RC_COUNT(poses); i++) {
        if (rc_json_get(poses[i], "position") || rc_json_get(poses[i], "orbit"))
            return (rc_keyframe){.target = start.target};
        rc_json_numbers(rc_json_get(poses[i], "yaw"), 1, &seen.yaw);
        rc_json_numbers(rc_json_get(poses[i], "pitch"), 1, &seen.pitch);
        rc_json_numbers(rc_json_get(poses[i], "roll"), 1, &seen.roll);
        rc_json_numbers(rc_json_get(poses[i], "fov"), 1, &seen.fov);
    }
    start.pose.position = fitted_eye(scene, box, &seen);
    return start;
}

rc_light rc_framing_light(const rc_scene *scene)
{
    const rc_box box = scene->bounds;
    const rc_vec3 position = rc_vec_add(middle(box), rc_vec_scale(rc_vec(1.0, 1.9, 1.5), diagonal(box)));
    return (rc_light){.position = position, .color = RC_WHITE, .intensity = 1};
}
