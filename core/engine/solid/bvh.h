/* Shadow and mirror rays. The test of a triangle is exact, and the hierarchy only leaves out triangles that
 * would fail it, so the answer is that of testing them all. */
#ifndef RC_ENGINE_SOLID_BVH_H
#define RC_ENGINE_SOLID_BVH_H

#include "core/engine/solid/ivec.h"
#include "core/scene/mesh.h"

/* Vertices are signed numbers of this many bits, so that a cross product of differences fits 64. */
enum { RC_BVH_BITS = 29 };

typedef struct rc_segment {
    rc_ivec from; /* at or next to the geometry */
    rc_ivec span; /* to its end; up to 39 bits */
} rc_segment;

typedef struct rc_crossing {
    uint32_t triangle;
    uint32_t share; /* Q0.32 of the span */
    bool front;
    rc_wide weights[3];
} rc_crossing;

typedef struct rc_bvh {
    const rc_mesh *mesh;
    const rc_ivec32 *vertices;
    struct rc_bvh_node *nodes;
    uint32_t *order; /* the triangles, leaf by leaf */
} rc_bvh;

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_bvh *out,
                       rc_error *err);
/* One triangle, edges included. A culled back still casts a shadow, but a mirror does not show it. */
bool rc_segment_crosses(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                        rc_crossing *out);
bool rc_bvh_blocked(const rc_bvh *bvh, const rc_segment *segment);
/* The first triangle among equally near ones. */
bool rc_bvh_nearest(const rc_bvh *bvh, const rc_segment *segment, rc_crossing *out);

#endif
