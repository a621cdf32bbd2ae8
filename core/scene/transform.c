#include "core/scene/transform.h"

#include "core/fixed/degrees.h"

typedef struct rotation {
    double cosine[3], sine[3];
} rotation;

static rotation rotation_of(const rc_transform *transform)
{
    rotation by;
    for (int axis = 0; axis < 3; axis++) {
        by.cosine[axis] = rc_cos_degrees(transform->rotate.axis[axis]);
        by.sine[axis] = rc_sin_degrees(transform->rotate.axis[axis]);
    }
    return by;
}

static inline rc_vec3 rotated(const rotation *by, rc_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        double *first = &point.axis[(axis + 1) % 3], *second = &point.axis[(axis + 2) % 3];
        const double old_first = *first;
        *first = old_first * by->cosine[axis] - *second * by->sine[axis];
        *second = old_first * by->sine[axis] + *second * by->cosine[axis];
    }
    return point;
}

static rc_vec3 scale_of(const rc_transform *transform)
{
    rc_vec3 scale = transform->scale;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(scale.axis[axis]) < RC_MIN_SCALE)
            scale.axis[axis] = RC_MIN_SCALE;
    return scale;
}

void rc_transform_points(const rc_transform *transform, rc_vec3 *points, size_t count)
{
    const rotation by = rotation_of(transform);
    const rc_vec3 scale = scale_of(transform), translate = transform->translate, zero = {0};
    if (rc_vec_equal(scale, rc_vec(1, 1, 1)) && rc_vec_equal(transform->rotate, zero) &&
        rc_vec_equal(translate, zero))
        return;
    for (size_t i = 0; i < count; i++) {
        const rc_vec3 p = points[i];
        points[i] = rc_vec_add(rotated(&by, rc_vec(p.x * scale.x, p.y * scale.y, p.z * scale.z)), translate);
    }
}

void rc_transform_normals(const rc_transform *transform, rc_vec3 *normals, size_t count)
{
    const rotation by = rotation_of(transform);
    const rc_vec3 scale = scale_of(transform);
    for (size_t i = 0; i < count; i++) {
        const rc_vec3 n = normals[i];
        normals[i] = rc_vec_unit(rotated(&by, rc_vec(n.x / scale.x, n.y / scale.y, n.z / scale.z)));
    }
}

bool rc_transform_mirrors(const rc_transform *transform)
{
    const rc_vec3 scale = scale_of(transform);
    return scale.x * scale.y * scale.z < 0;
}

static void swap_last_two(uint32_t corners[3])
{
    const uint32_t second = corners[1];
    corners[1] = corners[2];
    corners[2] = second;
}

void rc_reverse_winding(rc_triangle *triangles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        swap_last_two(triangles[i].positions);
        swap_last_two(triangles[i].normals);
        swap_last_two(triangles[i].uvs);
    }
}
