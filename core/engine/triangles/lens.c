#include "core/engine/triangles/lens.h"

/* With this many bits in the focal length, what its rounding leaves is too little to bend the lighting. */
enum { LEAST_FOCAL = 1 << 11 };

int64_t rc_lens_stride(const rc_geometry *geometry, double speed)
{
    return llround(fmin(ldexp(speed, geometry->exponent), 0x1p41));
}

bool rc_lens_eye(const rc_geometry *geometry, const rc_pose *pose, rc_ivec *out)
{
    if (!rc_geometry_place(geometry, pose->position, out))
        return false;
    if (pose->strides.length == 0)
        return true;
    /* Axis keys add whole strides to the start, as the core's switches do. */
    const int64_t limit = (int64_t)1 << (geometry->word_bits + RC_EYE_EXTRA_BITS - 1);
    bool fits = rc_geometry_place(geometry, pose->strides.from, out);
    for (int i = 0; fits && i < 3; i++) {
        out->axis[i] +=
            (int64_t)pose->strides.counts.axis[i] * rc_lens_stride(geometry, pose->strides.length);
        fits = out->axis[i] > -limit && out->axis[i] < limit;
    }
    return fits;
}

/* The least e for which every storable vertex is well within 2^e of the eye. */
static int reach_bits(const rc_lens *lens)
{
    const rc_vec3 eye = rc_vec((double)lens->eye.x, (double)lens->eye.y, (double)lens->eye.z);
    return rc_bit_length((uint64_t)(1.01 * rc_vec_length(eye) + ldexp(0.88, lens->word_bits)));
}

rc_lens rc_lens_from(const rc_geometry *geometry, const rc_pose *pose, int width, int height)
{
    rc_lens lens = {.width = width, .height = height, .word_bits = geometry->word_bits};
    rc_lens_eye(geometry, pose, &lens.eye);
    double focal = 2 / rc_pose_pixel_size(pose, width);
    while (focal < LEAST_FOCAL) {
        focal *= 2;
        lens.spread++;
    }
    lens.focal = (int64_t)focal;
    lens.point_shift = rc_bit_length((uint64_t)lens.focal) - 1 - RC_DEPTH_DROPPED_BITS;

    /* The fraction cut from the focal length goes into the forward axis, so the picture loses nothing. */
    const rc_basis unit = rc_pose_basis(pose);
    const rc_vec3 axes[3] = {unit.right, unit.up, rc_vec_scale(unit.forward, (double)lens.focal / focal)};
    const int scale_bits = 30 - reach_bits(&lens);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            lens.basis[i].axis[j] = llround(ldexp(axes[i].axis[j], scale_bits + lens.word_bits));

    const double depths_a_unit = ldexp(1 / focal, geometry->exponent + scale_bits + lens.point_shift);
    const double deepest = 1 << RC_DEPTH_BITS;
    lens.near = (uint32_t)fmin(pose->near * depths_a_unit, deepest);
    lens.far = (uint32_t)(pose->far > 0 ? fmin(ceil(pose->far * depths_a_unit), deepest) : deepest);
    return lens;
}
