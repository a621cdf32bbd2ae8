#include "core/scene/camera/framing.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/camera/start_pose.h"

/* A view frustum of fixed direction and field of view. Its four side planes move out to enclose points. */
typedef struct frustum {
    rc_vec3 origin;
    rc_basis basis;
    double slope[2];      /* the tangent of half the field of view, across and upward */
    double offsets[2][2]; /* how far out each side plane crosses depth 0: right and left, top and bottom */
    double min_depth;
} frustum;

static void enclose(void *context, rc_vec3 point)
{
    frustum *view = context;
    const rc_vec3 offset = rc_vec_sub(point, view->origin);
    const double depth = rc_vec_dot(offset, view->basis.forward);
    const double lateral[2] = {rc_vec_dot(offset, view->basis.right), rc_vec_dot(offset, view->basis.up)};
    for (int i = 0; i < 2; i++) {
        view->offsets[i][0] = RC_MAX(view->offsets[i][0], lateral[i] - view->slope[i] * depth);
        view->offsets[i][1] = RC_MAX(view->offsets[i][1], -lateral[i] - view->slope[i] * depth);
    }
    view->min_depth = RC_MIN(view->min_depth, depth);
}

static rc_vec3 center(rc_box bounds)
{
    return rc_vec_scale(rc_vec_add(bounds.low, bounds.high), 0.5);
}

double rc_framing_diagonal(rc_box bounds)
{
    const double length = rc_vec_length(rc_vec_sub(bounds.high, bounds.low));
    return length > 0 ? length : 1;
}

void rc_framing_visit(const rc_mesh *mesh, const rc_points *hull, void (*visit)(void *context, rc_vec3 point),
                      void *context)
{
    /* Six triangles share a vertex, so a direct-mapped cache of the latest ones skips most of the repeats. */
    enum { CACHED = 4096, BATCH = 256 };
    uint32_t latest[CACHED] = {0}, batch[3 * BATCH]; /* the first holds index + 1 */
    for (size_t first = 0; first < mesh->triangles.count; first += BATCH) {
        size_t count = 0;
        for (size_t i = first; i < RC_MIN(first + BATCH, mesh->triangles.count); i++)
            for (int corner = 0; corner < 3; corner++) {
                const uint32_t index = batch[count] = mesh->triangles.items[i].positions[corner];
                count += latest[index % CACHED] != index + 1;
                latest[index % CACHED] = index + 1;
            }
        for (size_t i = 0; i < count; i++)
            visit(context, mesh->positions.items[batch[i]]);
    }
    for (size_t i = 0; i < mesh->lines.count; i++)
        for (int end = 0; end < 2; end++)
            visit(context, mesh->positions.items[mesh->lines.items[i].positions[end]]);
    for (size_t i = 0; i < hull->count; i++)
        visit(context, hull->items[i]);
}

RC_FLATTEN static rc_vec3 fitted_eye(const rc_mesh *mesh, const rc_points *hull, rc_box bounds, int width,
                                     int height, const rc_pose *pose)
{
    const double slope = pose->ortho > 0 ? 0 : RC_FRAMING_FILL * rc_tan_degrees(pose->fov / 2);
    frustum view = {center(bounds),
                    rc_pose_basis(pose),
                    {slope, slope * height / width},
                    {{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}},
                    INFINITY};
    rc_framing_visit(mesh, hull, enclose, &view);

    /* A parallel view is the same from any distance, but a light at the eye is not. */
    double depth = view.min_depth - rc_framing_diagonal(bounds) / (pose->ortho > 0 ? 0.5 : 8);
    rc_vec3 eye = view.origin;
    for (int i = 0; i < 2; i++) {
        const double *offsets = view.offsets[i];
        if (slope > 0)
            depth = fmin(depth, -(offsets[0] + offsets[1]) / (2 * view.slope[i]));
        eye = rc_vec_add(eye,
                         rc_vec_scale(i ? view.basis.up : view.basis.right, (offsets[0] - offsets[1]) / 2));
    }
    return rc_vec_add(eye, rc_vec_scale(view.basis.forward, depth));
}

rc_keyframe rc_framing_of_level(const rc_level *level)
{
    rc_keyframe start = {.target = rc_vec_scale(rc_level_extent(level), 0.5)};
    rc_level_start_pose(level, &start.pose);
    return start;
}

rc_keyframe rc_framing_of_mesh(const rc_mesh *mesh, const rc_points *hull, rc_box bounds, int width,
                               int height, const cJSON *script)
{
    rc_keyframe start = {.target = center(bounds), .pose = {.yaw = RC_FRAMING_YAW, .pitch = -30}};
    const cJSON *keyframes = rc_json_get(script, "keyframes");
    const cJSON *const poses[] = {script, keyframes ? keyframes->child : NULL};
    rc_pose view = start.pose;
    for (size_t i = 0; i < RC_COUNT(poses); i++) {
        if (rc_json_get(poses[i], "position") || rc_json_get(poses[i], "orbit"))
            return (rc_keyframe){.target = start.target};
        rc_json_numbers(rc_json_get(poses[i], "yaw"), 1, &view.yaw);
        rc_json_numbers(rc_json_get(poses[i], "pitch"), 1, &view.pitch);
        rc_json_numbers(rc_json_get(poses[i], "roll"), 1, &view.roll);
        rc_json_numbers(rc_json_get(poses[i], "fov"), 1, &view.fov);
        if (rc_json_get(poses[i], "fov"))
            view.ortho = 0;
        rc_json_numbers(rc_json_get(poses[i], "ortho"), 1, &view.ortho);
    }
    start.pose.position = fitted_eye(mesh, hull, bounds, width, height, &view);
    return start;
}

rc_light rc_framing_light(rc_box bounds)
{
    const rc_vec3 position =
        rc_vec_add(center(bounds), rc_vec_scale(rc_vec(1.0, 1.9, 1.5), rc_framing_diagonal(bounds)));
    return (rc_light){.position = position, .color = RC_WHITE, .intensity = 1};
}
