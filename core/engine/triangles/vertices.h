/* The vertex stage: transforms a frame's vertices to camera space and projects them onto the screen. */
#ifndef RC_ENGINE_TRIANGLES_VERTICES_H
#define RC_ENGINE_TRIANGLES_VERTICES_H

#include "core/engine/triangles/pinhole.h"

enum { RC_SUBPIXEL_BITS = 8 };

typedef struct rc_projected_vertex {
    rc_ivec32 at;
    /* The rest means nothing unless the vertex is ahead of the eye. */
    int32_t x, y; /* sub-pixels from the centre of pixel (0, 0), rounded down and clamped to +-2^30 */
    int32_t inverse_depth; /* set by the rasterizer; kept here to be loaded with x and y */
} rc_projected_vertex;

void rc_project_vertices(const rc_pinhole_camera *camera, const rc_ivec32 *stored, size_t count,
                         rc_projected_vertex *out);
RC_HAS_VARIANTS(rc_project_vertices);

#endif
