/* Shadow and mirror rays. The test of a triangle is exact, and the hierarchy only leaves out triangles that
 * would fail it, so the answer is that of testing them all. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_BVH_H
#define RC_ENGINE_TRIANGLES_SHADING_BVH_H

#include "core/base/cpu.h"
#include "core/engine/triangles/ivec.h"
#include "core/scene/mesh.h"

/* Vertices are signed numbers of this many bits, so that a cross product of differences fits 64. */
enum { RC_BVH_BITS = 29, RC_BVH_MAX_DEPTH = 64, RC_PACKET = 16 };
/* Added to a span, it changes only a 0, which can then be divided by. */
#define RC_BVH_LEAST_SPAN 0x1p-60f

typedef struct rc_segment {
    rc_ivec from;    /* at or next to the geometry */
    rc_ivec span;    /* to its end; up to 39 bits */
    uint32_t leaves; /* the triangle that it starts from, and cannot cross */
} rc_segment;

typedef struct rc_crossing {
    uint32_t triangle;
    uint32_t share; /* Q0.32 of the span */
    bool front;
    rc_wide weights[3];
} rc_crossing;

/* A box is padded by far more than any rounding in a search, so floating point decides no pixel. */
typedef struct rc_bvh_node {
    float low[3], high[3];
    uint32_t first; /* a leaf's place in `triangles`; otherwise the first of two children */
    uint32_t count; /* 0 unless a leaf */
} rc_bvh_node;

typedef struct rc_bvh_triangle {
    uint32_t index;
    /* For vector code's estimate. `size` is the sum of the two edges' magnitudes. */
    int32_t corner[3];
    float to_second[3], to_third[3], normal[3], size;
} rc_bvh_triangle;

typedef struct rc_bvh {
    const rc_mesh *mesh;
    const rc_ivec32 *vertices;
    rc_bvh_node *nodes;
    rc_bvh_triangle *triangles; /* leaf by leaf */
} rc_bvh;

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_bvh *out,
                       rc_error *err);
/* One triangle, edges included. A culled back still casts a shadow, but a mirror does not show it. */
bool rc_segment_crosses(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                        rc_crossing *out);
/* Of the RC_PACKET segments, searches along those with a bit in `chosen`, and returns the ones that cross a
 * triangle. `nearest` is NULL for shadows, where any triangle will do. */
uint32_t rc_bvh_search(const rc_bvh *bvh, const rc_segment segments[], uint32_t chosen,
                       rc_crossing nearest[]);
RC_HAS_VARIANTS(rc_bvh_search);

/* The first triangle wins among equally near ones. */
static inline bool rc_crossing_precedes(const rc_crossing *a, const rc_crossing *b)
{
    return a->share < b->share || (a->share == b->share && a->triangle < b->triangle);
}

#endif
