/* Per-block shading, for a triangle that is too large for per-vertex shading. The picture is divided into
 * square blocks. The normal and light vectors are computed at a block's corners, and if they vary almost
 * linearly, the block is shaded from varyings as in per_vertex.h. Any other block is shaded per pixel. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_BLOCK_PER_BLOCK_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_BLOCK_PER_BLOCK_H

#include "core/engine/triangles/shading/per_vertex/per_vertex.h"
#include "core/engine/triangles/triangle_setup.h"

enum { RC_BLOCK_BITS = 4, RC_BLOCK_SIDE = 1 << RC_BLOCK_BITS };

/* The values of the triangle's plane at a corner of a block. */
typedef struct rc_block_corner {
    rc_int128 inverse_depth; /* in any scale; 0 if the corner is too far outside the triangle */
    rc_vector_pair normal, light_vectors[RC_MAX_PER_VERTEX_LIGHTS];
} rc_block_corner;

/* Whether the triangle is too large for per-vertex shading, or reaches behind the eye. */
static inline bool rc_needs_blocks(const rc_prepared_frame *frame, const uint32_t positions[3])
{
    const rc_projected_vertex *vertices = frame->tiles.vertices;
    const rc_projected_vertex *a = &vertices[positions[0]], *b = &vertices[positions[1]],
                              *c = &vertices[positions[2]];
    const uint32_t most = RC_PER_VERTEX_MAX_SIDE << RC_SUBPIXEL_BITS, x = most - (uint32_t)a->x,
                   y = most - (uint32_t)a->y;
    return ((a->at.z - 1) | (b->at.z - 1) | (c->at.z - 1)) < 0 ||
           ((x + (uint32_t)b->x) | (y + (uint32_t)b->y) | (x + (uint32_t)c->x) | (y + (uint32_t)c->y)) >=
               2 * most;
}

void rc_block_corner_at(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                        const rc_triangle *triangle, const rc_triangle_setup *setup, int x, int y,
                        rc_block_corner *out);
/* `corners` are the block's top left, top right, bottom left and bottom right, and (x, y) is the first. False
 * if the values change too much over the block. */
bool rc_varyings_from_block(const rc_block_corner *const corners[4], int lights, int x, int y,
                            rc_varyings *out);

#endif
