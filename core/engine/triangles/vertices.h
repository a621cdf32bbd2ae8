/* A frame's vertices in camera space and on the screen. */
#ifndef RC_ENGINE_TRIANGLES_VERTICES_H
#define RC_ENGINE_TRIANGLES_VERTICES_H

#include "core/engine/triangles/lens.h"

enum { RC_SUBPIXEL_BITS = 8 };

typedef struct rc_seen_vertex {
    rc_ivec32 at;
    /* The rest means nothing unless the vertex is ahead of the eye. */
    int32_t x, y;     /* floored sub-pixels from the middle of pixel (0, 0), held to +-2^30 */
    int32_t nearness; /* the rasterizer's; here, so that it comes with the rest */
    /* The first column and row at or past it, and minus the last at or before it. The least of each over a
     * triangle are its bounds. */
    int16_t pixels[4];
} rc_seen_vertex;

void rc_see_vertices(const rc_lens *lens, const rc_ivec32 *stored, size_t count, rc_seen_vertex *out);
RC_HAS_VARIANTS(rc_see_vertices);

#endif
