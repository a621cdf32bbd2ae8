/* SIMD triangle setup for the tracer: the edge functions of a group of triangles as plane equations over
 * their stamps, in floats with a bound on their error. */
#ifndef RC_ENGINE_TRACE_PLANES_SIMD_H
#define RC_ENGINE_TRACE_PLANES_SIMD_H

#include "core/engine/triangles/visibility_simd.h"

/* The three edge functions, then their sum. They are scaled so that the sum is the inverse depth. */
enum { RC_INVERSE_DEPTH = 3, RC_PLANES };

typedef struct rc_planes {
    /* Inputs. */
    _Alignas(64) int32_t corners[3][3][RC_SETUP_GROUP];
    int32_t left[RC_SETUP_GROUP], top[RC_SETUP_GROUP], columns[RC_SETUP_GROUP], rows[RC_SETUP_GROUP];
    /* Outputs. A step is one stamp, and an edge function is divided by its error bound. */
    float value[RC_PLANES][RC_SETUP_GROUP], across[RC_PLANES][RC_SETUP_GROUP],
        down[RC_PLANES][RC_SETUP_GROUP];
    float margin[RC_SETUP_GROUP];        /* the error bound of the inverse depth */
    float surely_inside[RC_SETUP_GROUP]; /* 1, or infinity if the near plane may clip the triangle */
    float side[RC_SETUP_GROUP];          /* negative for a back face */
} rc_planes;

/* Sets up RC_LANES slots from `first` on. Returns a bit for each triangle that may touch its stamps. */
uint32_t RC_WITH_ISA(rc_find_planes)(const rc_pinhole_camera *camera, rc_planes *planes, int first);

/* Rounded up, as all its uses need. */
static inline double rc_inverse_depth_at_unit_z(const rc_pinhole_camera *camera)
{
    return (double)camera->focal / (double)((int64_t)1 << camera->point_shift) * (1 + 0x1p-20);
}

#endif
