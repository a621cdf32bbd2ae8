#include "core/engine/triangles/pinhole.h"

/* With a focal length at least this large, its rounding error is too small to affect the lighting. */
enum { MIN_FOCAL = 1 << 11 };

int64_t rc_pinhole_stride(const rc_geometry *geometry, double speed)
{
    return llround(fmin(ldexp(speed, geometry->exponent), 0x1p41));
}

bool rc_pinhole_eye(const rc_geometry *geometry, const rc_pose *pose, rc_ivec *out)
{
    if (!rc_geometry_quantize(geometry, pose->position, out))
        return false;
    if (pose->axis_steps.length == 0)
        return true;
    /* Axis keys add whole strides to the starting position, as the HDL core's switches do. */
    const int64_t limit = (int64_t)1 << (geometry->word_bits + RC_EYE_EXTRA_BITS - 1);
    bool fits = rc_geometry_quantize(geometry, pose->axis_steps.from, out);
    for (int i = 0; fits && i < 3; i++) {
        out->axis[i] +=
            (int64_t)pose->axis_steps.counts.axis[i] * rc_pinhole_stride(geometry, pose->axis_steps.length);
        fits = out->axis[i] > -limit && out->axis[i] < limit;
    }
    return fits;
}

/* The least e for which every storable vertex is well within 2^e of the eye. */
static int range_bits(const rc_pinhole_camera *camera)
{
    const rc_vec3 eye = rc_vec((double)camera->eye.x, (double)camera->eye.y, (double)camera->eye.z);
    return rc_bit_length((uint64_t)(1.01 * rc_vec_length(eye) + ldexp(0.88, camera->word_bits)));
}

rc_pinhole_camera rc_pinhole_from(const rc_geometry *geometry, const rc_pose *pose, int width, int height)
{
    rc_pinhole_camera camera = {.width = width, .height = height, .word_bits = geometry->word_bits};
    rc_pinhole_eye(geometry, pose, &camera.eye);
    double focal = 2 / rc_pose_pixel_size(pose, width);
    while (focal < MIN_FOCAL) {
        focal *= 2;
        camera.spread++;
    }
    camera.focal = (int64_t)focal;
    camera.point_shift = rc_bit_length((uint64_t)camera.focal) - 1 - RC_DEPTH_DROPPED_BITS;

    /* The fraction truncated from the focal length goes into the forward axis, so the field of view stays
     * exact. */
    const rc_basis unit = rc_pose_basis(pose);
    const rc_vec3 axes[3] = {unit.right, unit.up, rc_vec_scale(unit.forward, (double)camera.focal / focal)};
    const int scale_bits = 30 - range_bits(&camera);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            camera.basis[i].axis[j] = llround(ldexp(axes[i].axis[j], scale_bits + camera.word_bits));

    const double depths_per_unit = ldexp(1 / focal, geometry->exponent + scale_bits + camera.point_shift);
    const double deepest = 1 << RC_DEPTH_BITS;
    camera.near = (uint32_t)fmin(pose->near * depths_per_unit, deepest);
    camera.far = (uint32_t)(pose->far > 0 ? fmin(ceil(pose->far * depths_per_unit), deepest) : deepest);
    camera.depths_per_unit = depths_per_unit;
    return camera;
}
