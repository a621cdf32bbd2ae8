/* The pinhole camera: the view transform and the primary rays. Camera space has the eye at 0, x right, y up
 * and z ahead, scaled so that every vertex fits 31 signed bits. A vertex is rounded once, in the view
 * transform; all that follows from it is exact. A parallel view is made into such a camera by parallel.h. */
#ifndef RC_ENGINE_TRIANGLES_PINHOLE_H
#define RC_ENGINE_TRIANGLES_PINHOLE_H

#include "core/engine/triangles/geometry.h"
#include "core/engine/triangles/parallel.h"

enum { RC_DEPTH_BITS = 27, RC_DEPTH_DROPPED_BITS = 30 - RC_DEPTH_BITS };

/* Pixel (x, y) has the ray ((2x + 1 - width) << spread, (height - 2y - 1) << spread, focal). A point at depth
 * t on it is ray * t >> point_shift. */
typedef struct rc_pinhole_camera {
    int width, height, word_bits;
    rc_ivec eye;        /* stored units */
    rc_ivec origin;     /* of the view transform: the eye, unless the view is parallel */
    rc_ivec basis[3];   /* right, up, forward; at most 2^30 */
    int spread;         /* 0 to 18: scales pixel offsets, so that a wide view keeps a precise focal length */
    int64_t focal;      /* 2^11 to 2^25 */
    int point_shift;    /* the index of focal's top bit, less RC_DEPTH_DROPPED_BITS */
    uint32_t near, far; /* a hit counts if near < t < far; far is at most 2^RC_DEPTH_BITS */
    double depths_per_unit; /* t for one world unit along the view; for a parallel one, see `parallel` */
    bool is_parallel;
    rc_parallel_view parallel;
} rc_pinhole_camera;

/* The eye in stored units. False if it is out of range. */
bool rc_pinhole_eye(const rc_geometry *geometry, const rc_pose *pose, rc_ivec *out);
/* How far an axis key moves the eye in one frame, in stored units. */
int64_t rc_pinhole_stride(const rc_geometry *geometry, double speed);
/* The least `ortho` that can be drawn from that pose, whose eye is in range. */
double rc_pinhole_narrowest(const rc_geometry *geometry, const rc_pose *pose, int width);
/* The pose must be one that rc_pinhole_eye() accepts. */
rc_pinhole_camera rc_pinhole_from(const rc_geometry *geometry, const rc_pose *pose, int width, int height);

/* The view transform. Rounds half up. A light needs 8 more bits than a vertex, and one for being on the eye's
 * other side. */
static inline rc_ivec rc_to_camera_space(const rc_pinhole_camera *camera, rc_ivec stored)
{
    const rc_ivec from_eye = rc_ivec_sub(stored, camera->origin);
    rc_ivec transformed;
    /* Unless the eye is far out, 64 bits give the same. */
    const bool narrow = rc_ivec_bit_length(from_eye) <= 31;
    for (int i = 0; i < 3; i++)
        transformed.axis[i] =
            narrow
                ? ((rc_ivec_dot(from_eye, camera->basis[i]) >> (camera->word_bits - 1)) + 1) >> 1
                : (int64_t)((rc_ivec_wide_dot(from_eye, camera->basis[i]) >> (camera->word_bits - 1)) + 1) >>
                      1;
    return transformed;
}

static inline rc_ivec rc_primary_ray(const rc_pinhole_camera *camera, int x, int y)
{
    const int64_t unit = (int64_t)1 << camera->spread;
    return rc_ivec_of((2 * x + 1 - camera->width) * unit, (camera->height - 2 * y - 1) * unit, camera->focal);
}

/* The point is within the geometry, so the product fits: 31 bits and point_shift. */
static inline rc_ivec rc_point_on_ray(const rc_pinhole_camera *camera, rc_ivec ray, uint32_t depth)
{
    return rc_ivec_shift_down(rc_ivec_times(ray, depth), camera->point_shift);
}

#endif
