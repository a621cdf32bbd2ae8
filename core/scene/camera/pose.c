#include "core/scene/camera/pose.h"

#include "core/fixed/degrees.h"

static rc_basis unrolled_basis(double yaw, double pitch)
{
    const double cos_yaw = rc_cos_degrees(yaw), sin_yaw = rc_sin_degrees(yaw), level = rc_cos_degrees(pitch);
    const rc_vec3 forward = rc_vec(cos_yaw * level, rc_sin_degrees(pitch), sin_yaw * level);
    const rc_vec3 right = rc_vec(-sin_yaw, 0, cos_yaw);
    return (rc_basis){right, rc_vec_cross(right, forward), forward};
}

rc_basis rc_pose_basis(const rc_pose *pose)
{
    const rc_basis flat = unrolled_basis(pose->yaw, pose->pitch);
    const double cosine = rc_cos_degrees(pose->roll), sine = rc_sin_degrees(pose->roll);
    return (rc_basis){rc_vec_sub(rc_vec_scale(flat.right, cosine), rc_vec_scale(flat.up, sine)),
                      rc_vec_add(rc_vec_scale(flat.up, cosine), rc_vec_scale(flat.right, sine)),
                      flat.forward};
}

void rc_pose_look_at(rc_pose *pose, rc_vec3 target, rc_vec3 up)
{
    const rc_vec3 towards = rc_vec_sub(target, pose->position);
    const double run = sqrt(towards.x * towards.x + towards.z * towards.z);
    if (run > 0)
        pose->yaw = rc_atan2_degrees(towards.z, towards.x);
    if (run > 0 || towards.y != 0)
        pose->pitch = rc_atan2_degrees(towards.y, run);

    const rc_basis flat = unrolled_basis(pose->yaw, pose->pitch);
    const double sideways = rc_vec_dot(up, flat.right), upright = rc_vec_dot(up, flat.up);
    if (sideways != 0 || upright != 0)
        pose->roll = rc_atan2_degrees(sideways, upright);
}

double rc_pose_pixel_size(const rc_pose *pose, int width)
{
    return pose->ortho > 0 ? pose->ortho / width : 2 * rc_tan_degrees(pose->fov / 2) / width;
}
