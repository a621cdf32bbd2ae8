/* Exporters write NaN for the normal of a face with no area, and scanners for a point that they missed. Such
 * a model is drawn without those parts. */
#ifndef RC_SCENE_MODEL_NON_FINITE_H
#define RC_SCENE_MODEL_NON_FINITE_H

#include "core/scene/mesh.h"

/* A larger number counts as infinite, as products of it would be. */
#define RC_MAX_MODEL_NUMBER 1e100

static inline bool rc_is_finite(double value)
{
    return fabs(value) <= RC_MAX_MODEL_NUMBER;
}

static inline bool rc_vec_is_finite(rc_vec3 a)
{
    return rc_is_finite(a.x) && rc_is_finite(a.y) && rc_is_finite(a.z);
}

/* Warns that `count` of the file's `what`, such as "normals", are not finite; unless that is 0. */
void rc_warn_non_finite(const rc_warnings *warnings, const char *path, size_t count, const char *what,
                        const char *outcome);
/* Takes such normals and texture coordinates from the triangles that use them, and leaves out whatever uses
 * such a position. Fails if nothing is left. */
rc_status rc_mesh_drop_non_finite(rc_mesh *mesh, const char *path, const rc_warnings *warnings,
                                  rc_error *err);

#endif
