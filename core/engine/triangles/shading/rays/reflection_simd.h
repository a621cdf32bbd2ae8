/* The queue of rays off mirrors. mirrors_simd.h follows them. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_RAYS_REFLECTION_SIMD_H
#define RC_ENGINE_TRIANGLES_SHADING_RAYS_REFLECTION_SIMD_H

#include "core/engine/triangles/shading/batch_simd.h"

enum { RC_MAX_REFLECTIONS = 1024, RC_REFLECTIONS_CAPACITY = RC_MAX_REFLECTIONS + 2 * RC_LANES };

typedef struct rc_mirror_rays {
    _Alignas(64) int32_t from[3][RC_REFLECTIONS_CAPACITY], half_spans[3][RC_REFLECTIONS_CAPACITY];
    uint32_t triangles[RC_REFLECTIONS_CAPACITY]; /* that they leave, and once traced, that they hit */
    /* A path is a ray and those that follow from it. They have the number of the first in the queue. */
    int32_t paths[RC_REFLECTIONS_CAPACITY];
} rc_mirror_rays;

/* The mirrors of one bounce. */
typedef struct rc_mirror_points {
    _Alignas(64) rc_color colors[RC_REFLECTIONS_CAPACITY]; /* their own */
    /* In the low half the batch's offset, which after the first bounce is the path; in the high, `reflect`.
     */
    uint32_t mixes[RC_REFLECTIONS_CAPACITY];
} rc_mirror_points;

typedef struct rc_reflections {
    void (*trace)(const rc_batch *first_hits); /* empties the queue, whenever it is full */
    int count;                                 /* in the queue */
    rc_mirror_rays queue;
    rc_mirror_points bounces[RC_MAX_BOUNCES];
} rc_reflections;

/* The part of the queue from `first` on, as a stream. */
RC_INLINE rc_rays rc_mirror_stream(const rc_mirror_rays *rays, int first, int count)
{
    return (rc_rays){count,
                     {rays->from[0] + first, rays->from[1] + first, rays->from[2] + first},
                     {rays->half_spans[0] + first, rays->half_spans[1] + first, rays->half_spans[2] + first},
                     rays->triangles + first,
                     .factor = 2};
}

/* Empties a batch of lit points into the queue. */
void RC_WITH_ISA(rc_reflect_batch)(rc_batch *batch);

#endif
