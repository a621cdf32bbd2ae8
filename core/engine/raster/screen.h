/* From camera space to the screen: clipping and projection. */
#ifndef RC_ENGINE_RASTER_SCREEN_H
#define RC_ENGINE_RASTER_SCREEN_H

#include "core/engine/triangles/tiles.h"

enum {
    RC_SUBPIXELS = 1 << RC_SUBPIXEL_BITS,
    RC_Z_FRACTION_BITS = 20,
    RC_CLIP_PLANES = 5,
    RC_MAX_CLIPPED_CORNERS = 3 + RC_CLIP_PLANES,
};

typedef struct rc_screen_point {
    int32_t x, y; /* sub-pixels from the middle of pixel (0, 0); within 2^24 */
    int64_t z;    /* camera space, with RC_Z_FRACTION_BITS; rc_nearness() replaces it for drawing */
} rc_screen_point;

/* The near plane, and four more a little outside the picture that keep the screen's numbers small. */
typedef struct rc_clipper {
    const rc_lens *lens;
    int guard;         /* half pixels from the picture's middle */
    int64_t near, far; /* as rc_screen_point's z */
} rc_clipper;

rc_clipper rc_clipper_from(const rc_lens *lens);
/* Returns the corners of what is left, in order. Triangles that share an edge cut it at the same points. */
int rc_clip_triangle(const rc_clipper *clipper, const rc_seen_vertex *const corners[3],
                     rc_screen_point out[RC_MAX_CLIPPED_CORNERS]);
/* False if nothing is left. `shares` say in Q.16 how far along the whole line each end now is. */
bool rc_clip_line(const rc_clipper *clipper, const rc_seen_vertex *from, const rc_seen_vertex *to,
                  rc_screen_point out[2], int32_t shares[2]);

static inline rc_screen_point rc_screen_point_of(const rc_seen_vertex *vertex)
{
    return (rc_screen_point){vertex->x, vertex->y, vertex->at.z * ((int64_t)1 << RC_Z_FRACTION_BITS)};
}

/* Whether the vertex can be drawn as it was projected. */
static inline bool rc_clipper_passes(const rc_clipper *clipper, const rc_seen_vertex *vertex)
{
    const int32_t reach = clipper->guard * RC_SUBPIXELS / 2;
    const int32_t x = vertex->x - (clipper->lens->width - 1) * RC_SUBPIXELS / 2;
    const int32_t y = vertex->y - (clipper->lens->height - 1) * RC_SUBPIXELS / 2;
    return rc_screen_point_of(vertex).z >= clipper->near && x >= -reach && x <= reach && y >= -reach &&
           y <= reach;
}

/* Inverse depth, which is linear on the screen: 2^30 at `nearest`, the least z of the frame. It starts a
 * little above 0, so that interpolation cannot take it below. */
static inline int32_t rc_nearness(int64_t z, int64_t nearest)
{
    const int dropped = RC_MAX(rc_bit_length((uint64_t)nearest) - 32, 0);
    return (int32_t)((uint64_t)(nearest >> dropped << 30) / (uint64_t)RC_MAX(z >> dropped, 1)) + 256;
}

#endif
