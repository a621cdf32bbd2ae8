/* A bounding volume hierarchy (BVH) for shadow and mirror rays, built with the binned surface area heuristic
 * and traversed with the slab test. The ray-triangle test is exact, and the hierarchy only skips triangles
 * that would fail it, so the answer is that of testing them all. */
#ifndef RC_ENGINE_TRIANGLES_BVH_BVH_H
#define RC_ENGINE_TRIANGLES_BVH_BVH_H

#include "core/base/cpu.h"
#include "core/engine/triangles/ivec.h"
#include "core/engine/triangles/texturing/cutout.h"

/* Vertices are signed numbers of this many bits, so that a cross product of differences fits 64. */
enum { RC_BVH_BITS = 29, RC_BVH_MAX_DEPTH = 64, RC_PACKET_SIZE = 16 };
/* Added to a span, this changes only a 0, and so avoids dividing by 0. */
#define RC_BVH_MIN_SPAN 0x1p-60f

typedef struct rc_segment {
    rc_ivec from;             /* at or next to the geometry */
    rc_ivec span;             /* to its end; up to 39 bits */
    uint32_t origin_triangle; /* the triangle that it starts from, and cannot hit */
} rc_segment;

typedef struct rc_ray_hit {
    uint32_t triangle;
    uint32_t fraction; /* Q0.32 of the span */
    bool front;
    rc_int128 edge_values[3];
} rc_ray_hit;

/* A box is padded by far more than any rounding in a search, so floating point decides no pixel. */
typedef struct rc_bvh_node {
    float low[3], high[3];
    uint32_t first; /* a leaf's first index in `triangles`; otherwise the first of two children */
    uint32_t count; /* 0 unless a leaf */
} rc_bvh_node;

typedef struct rc_bvh_triangle {
    uint32_t index;
    /* For the SIMD code's estimate. `size` is the sum of the two edges' L1 norms. */
    int32_t corner[3];
    float to_second[3], to_third[3], normal[3], size;
} rc_bvh_triangle;

typedef struct rc_bvh {
    const rc_mesh *mesh;
    const rc_ivec32 *vertices;
    rc_bvh_node *nodes;
    rc_bvh_triangle *triangles; /* leaf by leaf */
    rc_cutouts cutouts;         /* none, unless they are set after the build */
} rc_bvh;

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_bvh *out,
                       rc_error *err);
/* Tests one triangle, edges included and holes left out. A culled back face casts a shadow, but no mirror
 * shows it. */
bool rc_segment_intersects(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                           rc_ray_hit *out);
/* Traces those of the RC_PACKET_SIZE segments that have a bit in `active`, and returns a bit for each that
 * hits a triangle. With `nearest` it is a closest-hit query; with NULL, an any-hit query for shadows. */
uint32_t rc_bvh_intersect(const rc_bvh *bvh, const rc_segment segments[], uint32_t active,
                          rc_ray_hit nearest[]);
RC_HAS_VARIANTS(rc_bvh_intersect);

/* The first triangle wins among equally near ones. */
static inline bool rc_ray_hit_precedes(const rc_ray_hit *a, const rc_ray_hit *b)
{
    return a->fraction < b->fraction || (a->fraction == b->fraction && a->triangle < b->triangle);
}

#endif
