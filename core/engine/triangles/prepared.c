#include "core/engine/triangles/prepared.h"

rc_ivec rc_face_normal(const rc_prepared_scene *prepared, const rc_triangle *triangle)
{
    const rc_ivec first = rc_ivec_load(prepared->points[triangle->positions[0]]);
    return rc_ivec_cross(rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[1]]), first),
                         rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[2]]), first));
}
