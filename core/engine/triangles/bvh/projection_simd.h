/* A stream of shadow rays and the triangles that may block them, as their light sees them. It is in floats,
 * with the origin among the rays to keep them precise. */
#ifndef RC_ENGINE_TRIANGLES_BVH_PROJECTION_SIMD_H
#define RC_ENGINE_TRIANGLES_BVH_PROJECTION_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/bvh/bvh.h"

/* With more triangles than this in the beam, its rays are too far apart to share them. */
enum { RC_MAX_BLOCKERS = 384, RC_BLOCKERS_CAPACITY = RC_MAX_BLOCKERS + 2 * RC_BVH_WIDTH };
enum { RC_MAX_PACKETS = RC_MAX_RAYS / RC_LANES };
/* The most that a start moves when it is rounded to a float. */
enum { RC_BOUNDS_ERROR = 16 };

/* The projection from the light. For a point at p from `middle`, with the axes in this order, it gives the
 * homogeneous coordinates (p[0] - p[2] * slopes[0], p[1] - p[2] * slopes[1], 1 - p[2] * convergence). */
typedef struct rc_light_projection {
    int axes[3];
    int32_t middle[3];
    float slopes[2], convergence;
    float radius; /* no ray starts farther from the middle, on any axis */
    /* Along the last axis, times `forward`, all rays have started by `start`, and none has ended by `end`. */
    float forward, start, end;
} rc_light_projection;

typedef struct rc_blockers {
    int count;
    _Alignas(64) int32_t places[RC_BLOCKERS_CAPACITY]; /* in the hierarchy's `triangles` */
    int32_t indices[RC_BLOCKERS_CAPACITY];
    float bounds[2][2][RC_BLOCKERS_CAPACITY]; /* low and high, in x and y */
    float edges[3][3][RC_BLOCKERS_CAPACITY];  /* a point is outside if x * [0] + y * [1] + [2] is negative */
    float solid[RC_BLOCKERS_CAPACITY];        /* a point is surely in shadow if all three are above this */
} rc_blockers;

/* The rays as points, and a rectangle around each packet's. */
typedef struct rc_projected_rays {
    _Alignas(64) rc_floats points[2][RC_MAX_PACKETS];
    float bounds[2][2][RC_MAX_PACKETS];
} rc_projected_rays;

/* `bounds` holds the starts. False if the light is so near that the rays do not all go one way. */
bool RC_WITH_ISA(rc_find_projection)(const rc_rays *rays, float bounds[3][2], rc_light_projection *out);
/* Fills in all but `count` and `places`. */
void RC_WITH_ISA(rc_project_blockers)(const rc_bvh *bvh, const rc_light_projection *view, rc_blockers *out);
void RC_WITH_ISA(rc_project_rays)(const rc_light_projection *view, const rc_rays *rays, const int32_t lit[],
                                  rc_projected_rays *out);

#endif
