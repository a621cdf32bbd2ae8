/* Clipping (Sutherland-Hodgman) against the near plane and a guard band, and projection of what is left. */
#ifndef RC_ENGINE_RASTER_CLIP_H
#define RC_ENGINE_RASTER_CLIP_H

#include "core/engine/triangles/tiles.h"

enum {
    RC_SUBPIXELS = 1 << RC_SUBPIXEL_BITS,
    RC_Z_FRACTION_BITS = 20,
    RC_INVERSE_DEPTH_OFFSET = 256,
    RC_CLIP_PLANES = 5,
    RC_MAX_CLIPPED_CORNERS = 3 + RC_CLIP_PLANES,
};

typedef struct rc_screen_point {
    int32_t x, y; /* sub-pixels from the centre of pixel (0, 0); within 2^24 */
    int64_t z;    /* camera space, with RC_Z_FRACTION_BITS; rc_inverse_depth() replaces it for drawing */
} rc_screen_point;

/* The near plane, and the four planes of a guard band round the picture, which keeps screen coordinates
 * small. */
typedef struct rc_clipper {
    const rc_pinhole_camera *camera;
    int guard;         /* half pixels from the picture's centre */
    int64_t near, far; /* as rc_screen_point's z */
} rc_clipper;

rc_clipper rc_clipper_from(const rc_pinhole_camera *camera);
/* Writes the clipped polygon's corners in order, and returns their number. Triangles that share an edge clip
 * it at the same points. */
int rc_clip_triangle(const rc_clipper *clipper, const rc_projected_vertex *const corners[3],
                     rc_screen_point out[RC_MAX_CLIPPED_CORNERS]);
/* False if nothing is left. `fractions` say in Q.16 how far along the whole line each end now is. */
bool rc_clip_line(const rc_clipper *clipper, const rc_projected_vertex *from, const rc_projected_vertex *to,
                  rc_screen_point out[2], int32_t fractions[2]);

static inline rc_screen_point rc_screen_point_of(const rc_projected_vertex *vertex)
{
    return (rc_screen_point){vertex->x, vertex->y, vertex->at.z * ((int64_t)1 << RC_Z_FRACTION_BITS)};
}

/* Whether the vertex is inside all the planes, and so needs no clipping. */
static inline bool rc_clipper_passes(const rc_clipper *clipper, const rc_projected_vertex *vertex)
{
    const int32_t reach = clipper->guard * RC_SUBPIXELS / 2;
    const int32_t x = vertex->x - (clipper->camera->width - 1) * RC_SUBPIXELS / 2;
    const int32_t y = vertex->y - (clipper->camera->height - 1) * RC_SUBPIXELS / 2;
    return rc_screen_point_of(vertex).z >= clipper->near && x >= -reach && x <= reach && y >= -reach &&
           y <= reach;
}

/* Inverse depth, which is linear on the screen: 2^30 at `nearest`, the smallest z of the frame. A small
 * offset keeps interpolation from taking it below 0. */
static inline int32_t rc_inverse_depth(int64_t z, int64_t nearest)
{
    const int dropped = RC_MAX(rc_bit_length((uint64_t)nearest) - 32, 0);
    return (int32_t)((uint64_t)(nearest >> dropped << 30) / (uint64_t)RC_MAX(z >> dropped, 1)) +
           RC_INVERSE_DEPTH_OFFSET;
}

#endif
