#include "core/engine/triangles/pinhole.h"

/* With a focal length at least this large, its rounding error is too small to affect the lighting. */
enum { MIN_FOCAL_BITS = 11, MIN_FOCAL = 1 << MIN_FOCAL_BITS, MAX_FOCAL_BITS = 25 };
/* A parallel view that needs a longer focal length gives up bits of depth. */
enum { MAX_DROPPED_BITS = 2 };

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

static rc_vec3 to_reals(rc_ivec a)
{
    return rc_vec((double)a.x, (double)a.y, (double)a.z);
}

/* The least e for which every storable vertex is well within 2^e of the origin. */
static int range_bits(const rc_pinhole_camera *camera)
{
    return rc_bit_length(
        (uint64_t)(1.01 * rc_vec_length(to_reals(camera->origin)) + ldexp(0.88, camera->word_bits)));
}

static void set_basis(rc_pinhole_camera *camera, const rc_vec3 axes[3], int scale_bits)
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            camera->basis[i].axis[j] = llround(ldexp(axes[i].axis[j], scale_bits + camera->word_bits));
}

static void set_focal(rc_pinhole_camera *camera, int64_t focal)
{
    camera->focal = focal;
    camera->point_shift = rc_bit_length((uint64_t)focal) - 1 - RC_DEPTH_DROPPED_BITS;
}

/* Moves the origin along the view to beside the geometry, so that a far eye costs no precision. Returns how
 * far, in stored units. */
static double move_origin(rc_pinhole_camera *camera, rc_vec3 forward)
{
    const double ahead = -rc_vec_dot(to_reals(camera->eye), forward);
    for (int i = 0; i < 3; i++)
        camera->origin.axis[i] = camera->eye.axis[i] + llround(forward.axis[i] * ahead);
    return ahead;
}

double rc_pinhole_narrowest(const rc_geometry *geometry, const rc_pose *pose, int width)
{
    rc_pinhole_camera camera = {.word_bits = geometry->word_bits};
    rc_pinhole_eye(geometry, pose, &camera.eye);
    move_origin(&camera, rc_pose_basis(pose).forward);
    return ldexp(2 * width, range_bits(&camera) - geometry->exponent - MAX_FOCAL_BITS - MAX_DROPPED_BITS);
}

static void make_parallel(const rc_geometry *geometry, const rc_pose *pose, rc_pinhole_camera *camera)
{
    const rc_basis unit = rc_pose_basis(pose);
    const double moved = move_origin(camera, unit.forward);
    const int scale_bits = 30 - range_bits(camera);
    const double scale = ldexp(1, geometry->exponent + scale_bits), ahead = ldexp(moved, scale_bits);

    /* The focal length must be at least the half pixels in 2^30 units, for x and y to fit. */
    const double needed = 0x1p31 / (rc_pose_pixel_size(pose, camera->width) * scale);
    int bits;
    frexp(needed, &bits);
    bits = RC_CLAMP(bits, MIN_FOCAL_BITS, 2 * MAX_FOCAL_BITS);
    set_focal(camera, (int64_t)1 << RC_MIN(bits, MAX_FOCAL_BITS));
    const double squeeze = fmin(ldexp(needed, -bits), 1);
    set_basis(camera,
              (rc_vec3[]){rc_vec_scale(unit.right, squeeze), rc_vec_scale(unit.up, squeeze), unit.forward},
              scale_bits);

    const double depths = (1 << RC_DEPTH_BITS) / (fabs(ahead) + 0x1p30);
    const int dropped = RC_MAX(bits - MAX_FOCAL_BITS, 0), shift = RC_DEPTH_DROPPED_BITS + dropped;
    camera->is_parallel = true;
    camera->parallel =
        (rc_parallel_view){dropped, (int32_t)llround((ahead + RC_WARP_POLE) * depths),
                           llround(ldexp(RC_WARP_DIVIDEND * depths, -shift - RC_UNWARP_DROPPED_BITS))};
    camera->depths_per_unit = depths * scale;
    const double near = RC_CLAMP(pose->near * scale - ahead, -0x1p30, 0x1p30),
                 far = pose->far > 0 ? RC_CLAMP(pose->far * scale - ahead, -0x1p30, 0x1p30) : 0x1p30;
    camera->near = (uint32_t)(rc_warped_z(llround(near)) >> shift);
    camera->far = (uint32_t)(rc_warped_z(llround(far)) >> shift);
}

rc_pinhole_camera rc_pinhole_from(const rc_geometry *geometry, const rc_pose *pose, int width, int height)
{
    rc_pinhole_camera camera = {.width = width, .height = height, .word_bits = geometry->word_bits};
    rc_pinhole_eye(geometry, pose, &camera.eye);
    camera.origin = camera.eye;
    if (pose->ortho > 0) {
        make_parallel(geometry, pose, &camera);
        return camera;
    }
    double focal = 2 / rc_pose_pixel_size(pose, width);
    while (focal < MIN_FOCAL) {
        focal *= 2;
        camera.spread++;
    }
    set_focal(&camera, (int64_t)focal);

    /* The fraction truncated from the focal length goes into the forward axis, so the field of view stays
     * exact. */
    const rc_basis unit = rc_pose_basis(pose);
    const rc_vec3 axes[3] = {unit.right, unit.up, rc_vec_scale(unit.forward, (double)camera.focal / focal)};
    const int scale_bits = 30 - range_bits(&camera);
    set_basis(&camera, axes, scale_bits);

    const double depths_per_unit = ldexp(1 / focal, geometry->exponent + scale_bits + camera.point_shift);
    const double deepest = 1 << RC_DEPTH_BITS;
    camera.near = (uint32_t)fmin(pose->near * depths_per_unit, deepest);
    camera.far = (uint32_t)(pose->far > 0 ? fmin(ceil(pose->far * depths_per_unit), deepest) : deepest);
    camera.depths_per_unit = depths_per_unit;
    return camera;
}
