/* An object's model transform: a scale, a rotation by Euler angles, and a translation, in that order. */
#ifndef RC_SCENE_TRANSFORM_H
#define RC_SCENE_TRANSFORM_H

#include "core/scene/mesh.h"

/* A factor nearer to 0 counts as this, so that normals keep a direction. */
#define RC_MIN_SCALE 1e-30

/* Also a keyframe of an object's track. */
typedef struct rc_transform {
    int frame, unused;
    rc_vec3 scale, rotate, translate;
} rc_transform;

void rc_transform_points(const rc_transform *transform, rc_vec3 *points, size_t count);
void rc_transform_normals(const rc_transform *transform, rc_vec3 *normals, size_t count);
/* If so, front faces stay front faces only with their winding reversed. */
bool rc_transform_mirrors(const rc_transform *transform);
void rc_reverse_winding(rc_triangle *triangles, size_t count);

#endif
