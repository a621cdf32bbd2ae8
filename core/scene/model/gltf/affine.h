/* Affine transforms, as glTF's nodes and joints have them. */
#ifndef RC_SCENE_MODEL_GLTF_AFFINE_H
#define RC_SCENE_MODEL_GLTF_AFFINE_H

#include "core/scene/vector.h"

/* Where the axes go, and then the origin. */
typedef struct rc_affine {
    rc_vec3 columns[4];
} rc_affine;

#define RC_IDENTITY ((rc_affine){{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{0, 0, 0}}}})

static inline rc_vec3 rc_affine_direction(const rc_affine *by, rc_vec3 a)
{
    return rc_vec_add(rc_vec_add(rc_vec_scale(by->columns[0], a.x), rc_vec_scale(by->columns[1], a.y)),
                      rc_vec_scale(by->columns[2], a.z));
}

static inline rc_vec3 rc_affine_point(const rc_affine *by, rc_vec3 a)
{
    return rc_vec_add(rc_affine_direction(by, a), by->columns[3]);
}

/* `inner` is applied first. */
static inline rc_affine rc_affine_product(const rc_affine *outer, const rc_affine *inner)
{
    return (rc_affine){
        {rc_affine_direction(outer, inner->columns[0]), rc_affine_direction(outer, inner->columns[1]),
         rc_affine_direction(outer, inner->columns[2]), rc_affine_point(outer, inner->columns[3])}};
}

static inline bool rc_affine_mirrors(const rc_affine *by)
{
    return rc_vec_dot(rc_vec_cross(by->columns[0], by->columns[1]), by->columns[2]) < 0;
}

/* What transforms normals: the inverse transpose, up to a positive factor. Cofactors need no division. */
static inline rc_affine rc_affine_of_normals(const rc_affine *by)
{
    rc_affine result = {0};
    for (int i = 0; i < 3; i++)
        result.columns[i] = rc_vec_scale(rc_vec_cross(by->columns[(i + 1) % 3], by->columns[(i + 2) % 3]),
                                         rc_affine_mirrors(by) ? -1 : 1);
    return result;
}

/* From a 4x4 matrix in column-major order. */
static inline rc_affine rc_affine_of_matrix(const double m[16])
{
    return (rc_affine){{rc_vec(m[0], m[1], m[2]), rc_vec(m[4], m[5], m[6]), rc_vec(m[8], m[9], m[10]),
                        rc_vec(m[12], m[13], m[14])}};
}

/* Scales, rotates by the quaternion x, y, z, w of any length, and translates. */
static inline rc_affine rc_affine_of_parts(rc_vec3 translation, const double rotation[4], rc_vec3 scale)
{
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double norm = x * x + y * y + z * z + w * w, s = norm == 0 ? 0 : 2 / norm;
    return (rc_affine){{
        rc_vec_scale(rc_vec(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)), scale.x),
        rc_vec_scale(rc_vec(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)), scale.y),
        rc_vec_scale(rc_vec(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)), scale.z),
        translation,
    }};
}

#endif
