/* Double-precision vectors, for reading scenes and placing the camera. */
#ifndef RC_SCENE_VECTOR_H
#define RC_SCENE_VECTOR_H

#include <math.h>
#include <stdbool.h>

typedef union rc_vec3 {
    struct {
        double x, y, z;
    };
    double axis[3];
} rc_vec3;

static inline rc_vec3 rc_vec(double x, double y, double z)
{
    return (rc_vec3){{x, y, z}};
}

static inline bool rc_vec_equal(rc_vec3 a, rc_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline rc_vec3 rc_vec_add(rc_vec3 a, rc_vec3 b)
{
    return rc_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rc_vec3 rc_vec_sub(rc_vec3 a, rc_vec3 b)
{
    return rc_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rc_vec3 rc_vec_scale(rc_vec3 a, double factor)
{
    return rc_vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline double rc_vec_dot(rc_vec3 a, rc_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rc_vec3 rc_vec_cross(rc_vec3 a, rc_vec3 b)
{
    return rc_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double rc_vec_length(rc_vec3 a)
{
    return sqrt(rc_vec_dot(a, a));
}

/* The zero vector stays zero. */
static inline rc_vec3 rc_vec_unit(rc_vec3 a)
{
    const double length = rc_vec_length(a);
    return length > 0 ? rc_vec(a.x / length, a.y / length, a.z / length) : a;
}

#endif
