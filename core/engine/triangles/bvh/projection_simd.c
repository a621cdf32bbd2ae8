#include "core/engine/triangles/bvh/projection_simd.h"

#include <math.h>
#include <stdlib.h>

#define FLOATS(array, i) (*(rc_floats *)&(array)[i])
#define INTS(array, i) (*(rc_ints *)&(array)[i])

bool RC_WITH_ISA(rc_find_projection)(const rc_rays *rays, float bounds[3][2], rc_light_projection *out)
{
    rc_ivec middle;
    float radius = 0;
    for (int axis = 0; axis < 3; axis++) {
        middle.axis[axis] = (int64_t)((bounds[axis][0] + bounds[axis][1]) / 2);
        radius = RC_MAX(radius, (bounds[axis][1] - bounds[axis][0]) / 2);
    }
    const rc_ivec span = rc_ivec_add(rays->shared, rc_ivec_times(middle, rays->factor));
    int along = llabs(span.y) > llabs(span.x);
    along = llabs(span.z) > llabs(span.axis[along]) ? 2 : along;
    const double length = (double)span.axis[along];
    out->radius = radius + 4 * RC_BOUNDS_ERROR;
    if (fabs(length) < (rays->factor ? 4 * out->radius : 1))
        return false;
    for (int i = 0; i < 3; i++) {
        out->axes[i] = (along + 1 + i) % 3;
        out->middle[i] = (int32_t)middle.axis[out->axes[i]];
    }
    for (int i = 0; i < 2; i++)
        out->slopes[i] = (float)((double)span.axis[out->axes[i]] / length);
    out->convergence = (float)(-rays->factor / length);
    out->forward = length > 0 ? 1 : -1;
    out->start = (bounds[along][1] - bounds[along][0]) / 2 + 4 * RC_BOUNDS_ERROR;
    out->end = (float)fabs(length) * 0.99f - out->start;
    return true;
}

RC_INLINE void project(const rc_light_projection *view, const rc_floats point[3], rc_floats out[3])
{
    for (int i = 0; i < 2; i++)
        out[i] = rc_multiply_add(point[2], rc_broadcast_float(-view->slopes[i]), point[i]);
    out[2] = rc_multiply_add(point[2], rc_broadcast_float(-view->convergence), rc_broadcast_float(1));
}

/* A vector of triangles, word by word. */
typedef struct gathered {
    _Alignas(64) rc_floats words[sizeof(rc_bvh_triangle) / 4];
} gathered;

#define MEMBER(triangles, name) (&(triangles)->words[offsetof(rc_bvh_triangle, name) / 4])

RC_INLINE void gather(const rc_bvh *bvh, const int32_t *places, gathered *out)
{
    for (size_t first = 0; first < RC_COUNT(out->words); first += RC_LANES) {
        rc_floats rows[RC_LANES];
#pragma GCC unroll 16
        for (int i = 0; i < RC_LANES; i++)
            rows[i] = ((const rc_floats *)&bvh->triangles[places[i]])[first / RC_LANES];
        rc_transpose(rows);
#pragma GCC unroll 16
        for (size_t i = 0; i < RC_LANES; i++)
            out->words[first + i] = rows[i];
    }
}

/* The corners of the triangles, from the middle and with the projection's order of axes.
 * Returns how far any of them or a ray's start may be from another, on an axis. */
RC_INLINE rc_floats find_corners(const rc_light_projection *view, const gathered *from,
                                 rc_floats points[3][3])
{
    rc_floats reach = {0};
    for (int i = 0; i < 3; i++) {
        const int axis = view->axes[i];
        points[0][i] = rc_to_floats((rc_ints)MEMBER(from, corner)[axis] - view->middle[i]);
        points[1][i] = points[0][i] + MEMBER(from, to_second)[axis];
        points[2][i] = points[0][i] + MEMBER(from, to_third)[axis];
        reach = rc_floats_max(reach, rc_floats_abs(points[0][i]));
    }
    return reach + *MEMBER(from, size) + view->radius;
}

/* Whether a triangle is wholly between the rays' starts and their ends. */
RC_INLINE rc_mask is_between(const rc_light_projection *view, rc_floats points[3][3], rc_floats reach)
{
    const rc_floats a = points[0][2] * view->forward, b = points[1][2] * view->forward,
                    c = points[2][2] * view->forward;
    return rc_floats_greater(rc_floats_min(rc_floats_min(a, b), c), view->start + reach * 0x1p-20f) &
           rc_floats_greater(view->end - reach * 0x1p-20f, rc_floats_max(rc_floats_max(a, b), c));
}

/* No point that a triangle covers may be ruled out, so its edges and bounds are moved out by their error.
 * That is at most 2^-16 of width * depth * reach for an edge function, and 2^-12 of the reach for a bound. */
RC_INLINE void project_triangles(const rc_light_projection *view, const gathered *from, int first,
                                 rc_blockers *out)
{
    rc_floats points[3][3], corners[3][3], width = {0};
    const rc_floats reach = find_corners(view, from, points);
    for (int i = 0; i < 3; i++) {
        project(view, points[i], corners[i]);
        width =
            rc_floats_max(width, rc_floats_max(rc_floats_abs(corners[i][0]), rc_floats_abs(corners[i][1])));
    }
    width += reach * 0x1p-20f + 3 * view->radius;
    const rc_floats depth = reach * fabsf(view->convergence) + 1, error = width * depth * reach * 0x1p-16f;

    rc_floats edges[3][3], volume = {0};
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) {
            const rc_floats *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
            const int j = (axis + 1) % 3, k = (axis + 2) % 3;
            edges[i][axis] = rc_multiply_add(a[j], b[k], -(a[k] * b[j]));
        }
    for (int axis = 0; axis < 3; axis++)
        volume = rc_multiply_add(edges[0][axis], corners[0][axis], volume);
    /* If it is not certain which side is inside, all points are. */
    const rc_floats zero = {0},
                    sign = rc_floats_select(
                        rc_floats_greater(rc_floats_abs(volume), 2 * error),
                        rc_floats_select(rc_floats_greater(volume, zero), zero + 1, zero - 1), zero);
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            FLOATS(out->edges[i][axis], first) = edges[i][axis] * sign + (float)(axis == 2) * error;
    const rc_mask solid = is_between(view, points, reach) &
                          rc_equal((rc_ints)*MEMBER(from, flags) & RC_BVH_HAS_HOLES, rc_broadcast(0));
    FLOATS(out->solid, first) = rc_floats_select(solid, 2 * error, zero + INFINITY);

    /* A triangle that reaches beside the light has no bounds. */
    const rc_mask ahead = rc_floats_greater(
        rc_floats_min(rc_floats_min(corners[0][2], corners[1][2]), corners[2][2]), depth / 16);
    const rc_floats scales[3] = {1 / corners[0][2], 1 / corners[1][2], 1 / corners[2][2]};
    for (int axis = 0; axis < 2; axis++) {
        const rc_floats a = corners[0][axis] * scales[0], b = corners[1][axis] * scales[1],
                        c = corners[2][axis] * scales[2];
        FLOATS(out->bounds[axis][0], first) = rc_floats_select(
            ahead, rc_floats_min(rc_floats_min(a, b), c) - reach * 0x1p-11f, zero - INFINITY);
        FLOATS(out->bounds[axis][1], first) = rc_floats_select(
            ahead, rc_floats_max(rc_floats_max(a, b), c) + reach * 0x1p-11f, zero + INFINITY);
    }
}

void RC_WITH_ISA(rc_project_blockers)(const rc_bvh *bvh, const rc_light_projection *view, rc_blockers *out)
{
    const int count = out->count;
    /* The last vector's spare lanes repeat a triangle. */
    INTS(out->places, count) = rc_broadcast(out->places[0]);
    for (int first = 0; first < count; first += RC_LANES) {
        gathered triangles;
        gather(bvh, out->places + first, &triangles);
        INTS(out->indices, first) = (rc_ints)*MEMBER(&triangles, index);
        project_triangles(view, &triangles, first, out);
    }
}

void RC_WITH_ISA(rc_project_rays)(const rc_light_projection *view, const rc_rays *rays, const int32_t lit[],
                                  rc_projected_rays *out)
{
    const int count = (rays->count + RC_LANES - 1) / RC_LANES;
    for (int first = 0; first < count; first += RC_LANES) {
        _Alignas(64) rc_floats rows[2][2][RC_LANES];
        for (int i = 0; i < RC_LANES; i++) {
            const int packet = RC_MIN(first + i, count - 1);
            const rc_mask wanted = rc_greater(rc_broadcast(0), INTS(lit, packet * RC_LANES));
            rc_floats point[3], seen[3];
            for (int axis = 0; axis < 3; axis++)
                point[axis] =
                    rc_to_floats(INTS(rays->from[view->axes[axis]], packet * RC_LANES) - view->middle[axis]);
            project(view, point, seen);
            const rc_floats scale = 1 / seen[2];
            for (int axis = 0; axis < 2; axis++) {
                const rc_floats at = out->points[axis][packet] = seen[axis] * scale;
                rows[axis][0][i] = rc_floats_select(wanted, at, rc_broadcast_float(INFINITY));
                rows[axis][1][i] = rc_floats_select(wanted, -at, rc_broadcast_float(INFINITY));
            }
        }
        for (int axis = 0; axis < 2; axis++) {
            FLOATS(out->bounds[axis][0], first) = rc_least_of_each(rows[axis][0]);
            FLOATS(out->bounds[axis][1], first) = -rc_least_of_each(rows[axis][1]);
        }
    }
}
