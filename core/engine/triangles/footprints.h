/* Where on the screen a triangle may show. */
#ifndef RC_ENGINE_TRIANGLES_FOOTPRINTS_H
#define RC_ENGINE_TRIANGLES_FOOTPRINTS_H

#include "core/engine/triangles/vertices.h"

/* In pixels, with inclusive bounds. Empty if left > right or top > bottom. */
typedef struct rc_rect {
    int16_t left, top, right, bottom;
} rc_rect;

/* A triangle's bounds on the screen and in depth. */
typedef struct rc_footprint {
    rc_rect bounds; /* the triangle covers no pixel centre outside these */
    int32_t min_z;
} rc_footprint;

/* A triangle of less than this extent in sub-pixels has at most 2x2 pixels within its bounds, and often
 * misses them all. */
enum { RC_TINY_TRIANGLE = 2 << RC_SUBPIXEL_BITS };
/* More than the rounding of such a triangle's corners, or of where they are clipped, can change an edge
 * function at those pixels. Takes numbers or vectors. */
#define RC_TINY_MARGIN(width, height) (4 * ((width) + (height)) + (4 << RC_SUBPIXEL_BITS))

/* Triangles are binned in clusters of as many neighbouring primitives. A bit stands for each. */
enum { RC_CLUSTER_SIZE = 16 };

typedef struct rc_cluster {
    uint16_t sides[2]; /* those that may show: the front faces, and those that seem to face away */
    rc_rect bounds;    /* of all those */
} rc_cluster;

static inline size_t rc_cluster_count(const rc_geometry *geometry)
{
    return (geometry->mesh.triangles.count + RC_CLUSTER_SIZE - 1) / RC_CLUSTER_SIZE;
}

rc_footprint rc_footprint_of(const rc_pinhole_camera *camera, const rc_projected_vertex *vertices,
                             const rc_primitive *primitive);
/* `footprints` needs room for whole clusters, and one more element. */
void rc_find_footprints(const rc_geometry *geometry, const rc_pinhole_camera *camera,
                        const rc_projected_vertex *vertices, rc_footprint *footprints, rc_cluster *clusters);
RC_HAS_VARIANTS(rc_find_footprints);

static inline bool rc_rect_is_empty(rc_rect rect)
{
    return ((rect.right - rect.left) | (rect.bottom - rect.top)) < 0;
}

static inline rc_rect rc_rect_overlap(rc_rect a, rc_rect b)
{
    return (rc_rect){(int16_t)RC_MAX(a.left, b.left), (int16_t)RC_MAX(a.top, b.top),
                     (int16_t)RC_MIN(a.right, b.right), (int16_t)RC_MIN(a.bottom, b.bottom)};
}

static inline rc_rect rc_whole_picture(const rc_pinhole_camera *camera)
{
    return (rc_rect){0, 0, (int16_t)(camera->width - 1), (int16_t)(camera->height - 1)};
}

#endif
