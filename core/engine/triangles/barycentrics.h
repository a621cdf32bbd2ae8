/* Barycentric coordinates. They come from homogeneous edge functions, so they are perspective-correct. */
#ifndef RC_ENGINE_TRIANGLES_BARYCENTRICS_H
#define RC_ENGINE_TRIANGLES_BARYCENTRICS_H

#include "core/fixed/fixed.h"
#include "core/scene/mesh.h"

enum { RC_BARYCENTRIC_BITS = 30 };

/* A point of a triangle, and the side that it is seen from. */
typedef struct rc_surface_point {
    const rc_triangle *triangle;
    int64_t second, third; /* the barycentric coordinates of those corners */
    bool front;
    int32_t lod; /* the level of detail, if its material has mipmaps; see texturing/lod.h */
} rc_surface_point;

/* Normalizes the three edge functions' values to barycentric coordinates. A negative one counts as 0. */
static inline rc_surface_point rc_surface_point_from(const rc_triangle *triangle,
                                                     const rc_int128 edge_values[3], bool front)
{
    const rc_int128 second = RC_MAX(edge_values[1], 0), third = RC_MAX(edge_values[2], 0);
    const rc_int128 sum = RC_MAX(RC_MAX(edge_values[0], 0) + second + third, 1);
    return (rc_surface_point){triangle, (int64_t)((second << RC_BARYCENTRIC_BITS) / sum),
                              (int64_t)((third << RC_BARYCENTRIC_BITS) / sum), front, 0};
}

/* The value at the point, from those at the corners. */
static inline int64_t rc_interpolate(const rc_surface_point *at, int64_t first, int64_t second, int64_t third)
{
    const rc_int128 change =
        (rc_int128)(second - first) * at->second + (rc_int128)(third - first) * at->third;
    return first + (int64_t)((change + RC_Q30_ONE / 2) >> 30);
}

#endif
