/* A bounding volume hierarchy (BVH) for shadow and mirror rays. It is built with the binned surface area
 * heuristic, and its nodes are wide, so that SIMD code tests all of a node's children at once. The
 * ray-triangle test is exact, and the hierarchy only skips triangles that would fail it, so the answer is
 * that of testing them all. */
#ifndef RC_ENGINE_TRIANGLES_BVH_BVH_H
#define RC_ENGINE_TRIANGLES_BVH_BVH_H

#include "core/base/cpu.h"
#include "core/engine/triangles/ivec.h"
#include "core/engine/triangles/texturing/cutout.h"

/* Vertices are signed numbers of this many bits, so that a cross product of differences fits 64. */
enum { RC_BVH_BITS = 29, RC_BVH_WIDTH = 16, RC_BVH_MAX_DEPTH = 64 };
enum { RC_BVH_STACK_SIZE = RC_BVH_MAX_DEPTH * RC_BVH_WIDTH };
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

enum { RC_BVH_CULLED = 1, RC_BVH_HAS_HOLES = 2 };

typedef struct rc_bvh_triangle {
    _Alignas(64) uint32_t index;
    /* For the SIMD code's estimate. `size` is the sum of the two edges' L1 norms. */
    int32_t corner[3];
    float to_second[3], to_third[3], normal[3], size, largest_normal;
    uint32_t flags;
} rc_bvh_triangle;

/* The first children are triangles, and the rest nodes. A box is padded by far more than any rounding in a
 * search, so floating point decides no pixel. */
typedef struct rc_bvh_node {
    _Alignas(64) float planes[3][2][RC_BVH_WIDTH]; /* on each axis, the low and the high side of each child */
    float box[3][2];                               /* its own */
    int32_t first_triangle, first_node;
    int triangle_count, count;
} rc_bvh_node;

typedef struct rc_bvh {
    const rc_mesh *mesh;
    const rc_ivec32 *vertices;
    rc_cutouts cutouts;
    const rc_bvh_node *nodes;         /* the root is the first */
    const rc_bvh_triangle *triangles; /* node by node */
} rc_bvh;

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_cutouts cutouts,
                       rc_bvh *out, rc_error *err);
/* Tests one triangle, edges included and holes left out. A culled back face casts a shadow, but no mirror
 * shows it. */
bool rc_segment_intersects(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                           rc_ray_hit *out);
/* Whether the segment hits a triangle. With `nearest` it is a closest-hit query; with NULL, an any-hit query
 * for shadows. */
bool rc_bvh_intersect(const rc_bvh *bvh, const rc_segment *segment, rc_ray_hit *nearest);

/* The first triangle wins among equally near ones. */
static inline bool rc_ray_hit_precedes(const rc_ray_hit *a, const rc_ray_hit *b)
{
    return a->fraction < b->fraction || (a->fraction == b->fraction && a->triangle < b->triangle);
}

/* A float that is past every hit with that `fraction`. */
static inline float rc_fraction_above(uint32_t fraction)
{
    return ((float)fraction + 1) * (0x1p-32f + 0x1p-52f);
}

/* The most rays of a stream. Its arrays are padded to whole SIMD vectors. */
enum { RC_MAX_RAYS = 256 };

/* A stream of segments. They are quickest if neighbours in it are close in space. A span is `shared` plus
 * `factor` times the ray's `own` vector, which serves all three kinds:
 *
 *   To a point light      its position, -1 and `from`
 *   To a directional one  the span, 0 and `from`
 *   Off a mirror          0, 2 and half the span
 */
typedef struct rc_rays {
    int count;
    const int32_t *from[3], *own[3];
    const uint32_t *origin_triangles;
    rc_ivec shared;
    int factor;
} rc_rays;

static inline rc_ivec rc_rays_span(const rc_rays *rays, int i)
{
    const rc_ivec own = rc_ivec_of(rays->own[0][i], rays->own[1][i], rays->own[2][i]);
    return rc_ivec_add(rays->shared, rc_ivec_times(own, rays->factor));
}

static inline rc_segment rc_rays_segment(const rc_rays *rays, int i)
{
    return (rc_segment){rc_ivec_of(rays->from[0][i], rays->from[1][i], rays->from[2][i]),
                        rc_rays_span(rays, i), rays->origin_triangles[i]};
}

/* Gives the nearest triangle that each ray hits, or RC_NO_INDEX. */
void rc_bvh_find_nearest(const rc_bvh *bvh, const rc_rays *rays, uint32_t triangles[]);
RC_HAS_VARIANTS(rc_bvh_find_nearest);
/* For rays to one light. `lit` is -1 for each that is to be traced, and 0 for the others and the padding. It
 * becomes 0 for those that hit a triangle. */
void rc_bvh_find_shadows(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[]);
RC_HAS_VARIANTS(rc_bvh_find_shadows);

#endif
