/* Rays to one light share an end, or are parallel, so seen from the light each is a point. One beam collects
 * the triangles that may shadow a whole stream. They are projected as the light sees them, and a packet is
 * then tested only against those that cover one of its points. */
#include "core/engine/triangles/bvh/beam_simd.h"
#include "core/engine/triangles/bvh/packet_simd.h"

#include <math.h>
#include <stdlib.h>

/* With more triangles than this in the beam, its rays are too far apart to share them. */
enum { MAX_BLOCKERS = 384, BLOCKERS_PER_RAY = 2, CAPACITY = MAX_BLOCKERS + 2 * RC_BVH_WIDTH };
enum { MAX_PACKETS = RC_MAX_RAYS / RC_LANES };

#define FLOATS(array, i) (*(rc_floats *)&(array)[i])
#define INTS(array, i) (*(rc_ints *)&(array)[i])

/* The projection from the light. For a point at p from `middle`, with the axes in this order, it gives the
 * homogeneous coordinates (p[0] - p[2] * slopes[0], p[1] - p[2] * slopes[1], 1 - p[2] * convergence). */
typedef struct projection {
    int axes[3];
    int32_t middle[3];
    float slopes[2], convergence;
    float radius; /* no ray starts farther from the middle, on any axis */
} projection;

typedef struct blockers {
    int count;
    _Alignas(64) int32_t places[CAPACITY]; /* in the hierarchy's `triangles` */
    int32_t indices[CAPACITY];
    float bounds[2][2][CAPACITY]; /* low and high, in x and y */
    float edges[3][3][CAPACITY];  /* a point is outside if x * [0] + y * [1] + [2] is negative */
} blockers;

/* A box around the starts of the lit rays. False if there are none. */
RC_INLINE bool find_bounds(const rc_rays *rays, const int32_t lit[], float bounds[3][2])
{
    const rc_ints none = rc_broadcast(1 << 30);
    rc_ints low[3] = {none, none, none}, high[3] = {-none, -none, -none};
    for (int i = 0; i < rays->count; i += RC_LANES) {
        const rc_mask wanted = rc_greater(rc_broadcast(0), INTS(lit, i));
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = rc_select(wanted, rc_min(low[axis], INTS(rays->from[axis], i)), low[axis]);
            high[axis] = rc_select(wanted, rc_max(high[axis], INTS(rays->from[axis], i)), high[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds[axis][0] = rc_least_lane(rc_to_floats(low[axis]));
        bounds[axis][1] = -rc_least_lane(rc_to_floats(-high[axis]));
    }
    return bounds[0][0] <= bounds[0][1];
}

/* False if the light is so near that the rays do not all go one way. */
RC_INLINE bool find_projection(const rc_rays *rays, float bounds[3][2], projection *out)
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
    out->radius = radius + 64; /* for the rounding of the bounds */
    if (fabs(length) < (rays->factor ? 4 * out->radius : 1))
        return false;
    for (int i = 0; i < 3; i++) {
        out->axes[i] = (along + 1 + i) % 3;
        out->middle[i] = (int32_t)middle.axis[out->axes[i]];
    }
    for (int i = 0; i < 2; i++)
        out->slopes[i] = (float)((double)span.axis[out->axes[i]] / length);
    out->convergence = (float)(-rays->factor / length);
    return true;
}

RC_INLINE void project(const projection *view, const rc_floats point[3], rc_floats out[3])
{
    for (int i = 0; i < 2; i++)
        out[i] = rc_multiply_add(point[2], rc_broadcast_float(-view->slopes[i]), point[i]);
    out[2] = rc_multiply_add(point[2], rc_broadcast_float(-view->convergence), rc_broadcast_float(1));
}

/* False if there are more than `most`. The search goes level by level, so that no step waits for the one
 * before. */
RC_INLINE bool collect(const rc_bvh *bvh, const rc_rays *rays, float bounds[3][2], int most, blockers *out)
{
    rc_beams beams;
    for (int axis = 0; axis < 3; axis++) {
        rc_beam_sides sides;
        for (int i = 0; i < 2; i++) {
            sides.start[i] = rc_broadcast_float(bounds[axis][i]);
            sides.end[i] = (rays->factor ? (rc_floats){0} : sides.start[i]) + (float)rays->shared.axis[axis];
        }
        rc_beams_set(&beams, axis, &sides);
    }
    const rc_beam beam = rc_beam_in_lane(&beams, 0);
    int32_t queue[CAPACITY];
    queue[0] = 0;
    int count = 0;
    for (int next = 0, queued = 1; next < queued; next++) {
        const rc_bvh_node *node = &bvh->nodes[queue[next]];
        float entries[RC_BVH_WIDTH];
        const uint32_t children = rc_beam_touches(&beam, node, entries);
        count += rc_list_triangles(node, children, out->places + count);
        queued += rc_list_nodes(node, children, queue + queued);
        if (count > most || queued > most / 4 + RC_BVH_WIDTH)
            return false;
    }
    out->count = count;
    return true;
}

/* Triangles as they are gathered: the first corner from the middle, then the two edges from there. */
typedef struct gathered {
    _Alignas(64) float vectors[3][3][CAPACITY], sizes[CAPACITY];
} gathered;

/* No point that a triangle covers may be ruled out, so its edges and bounds are moved out by their error.
 * That is at most 2^-16 of width * depth * reach for an edge function, and 2^-12 of the reach for a bound. */
RC_INLINE void project_blockers(const projection *view, const gathered *from, int first, blockers *out)
{
    rc_floats points[3][3], corners[3][3], reach = {0}, width = {0};
    for (int axis = 0; axis < 3; axis++) {
        points[0][axis] = FLOATS(from->vectors[0][axis], first);
        for (int i = 1; i < 3; i++)
            points[i][axis] = points[0][axis] + FLOATS(from->vectors[i][axis], first);
        reach = rc_floats_max(reach, rc_floats_abs(points[0][axis]));
    }
    reach += FLOATS(from->sizes, first) + view->radius;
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

RC_INLINE void set_up_blockers(const rc_bvh *bvh, const projection *view, blockers *out)
{
    gathered all;
    const int count = out->count, last = (count - 1) & -RC_LANES;
    FLOATS(all.sizes, last) = (rc_floats){0};
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            FLOATS(all.vectors[i][axis], last) = (rc_floats){0};
    for (int i = 0; i < count; i++) {
        const rc_bvh_triangle *t = &bvh->triangles[out->places[i]];
        for (int axis = 0; axis < 3; axis++) {
            all.vectors[0][axis][i] = (float)(t->corner[view->axes[axis]] - view->middle[axis]);
            all.vectors[1][axis][i] = t->to_second[view->axes[axis]];
            all.vectors[2][axis][i] = t->to_third[view->axes[axis]];
        }
        all.sizes[i] = t->size;
        out->indices[i] = (int32_t)t->index;
    }
    for (int first = 0; first < count; first += RC_LANES)
        project_blockers(view, &all, first, out);
    FLOATS(out->bounds[0][0], count) = rc_broadcast_float(INFINITY);
}

/* The rays as points, and a rectangle around each packet's. */
typedef struct projected_rays {
    _Alignas(64) rc_floats points[2][MAX_PACKETS];
    float bounds[2][2][MAX_PACKETS];
} projected_rays;

RC_INLINE void project_rays(const projection *view, const rc_rays *rays, const int32_t lit[],
                            projected_rays *out)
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

/* Lists the blockers that cover one of the packet's `wanted` points, and are not its own triangle. May write
 * a vector past them. */
RC_INLINE int find_covering(const blockers *all, const projected_rays *seen, int packet, rc_mask wanted,
                            rc_ints own, int32_t *found)
{
    int32_t covered[CAPACITY];
    int near = 0, count = 0;
    for (int first = 0; first < all->count; first += RC_LANES) {
        rc_mask overlaps = rc_mask_of(UINT16_MAX);
        for (int axis = 0; axis < 2; axis++)
            overlaps &= rc_floats_greater(rc_broadcast_float(seen->bounds[axis][1][packet]),
                                          FLOATS(all->bounds[axis][0], first)) &
                        rc_floats_greater(FLOATS(all->bounds[axis][1], first),
                                          rc_broadcast_float(seen->bounds[axis][0][packet]));
        near += rc_compress_store(found + near, overlaps, rc_lane_numbers() + first);
    }
    const rc_floats x = seen->points[0][packet], y = seen->points[1][packet];
    for (int i = 0; i < near; i++) {
        const int32_t at = found[i];
        rc_floats values[3];
        for (int edge = 0; edge < 3; edge++)
            values[edge] = rc_multiply_add(x, rc_broadcast_float(all->edges[edge][0][at]),
                                           rc_multiply_add(y, rc_broadcast_float(all->edges[edge][1][at]),
                                                           rc_broadcast_float(all->edges[edge][2][at])));
        const rc_mask inside =
            rc_greater((rc_ints)values[0] | (rc_ints)values[1] | (rc_ints)values[2], rc_broadcast(-1));
        covered[i] = (int32_t)rc_mask_bits(wanted & inside & ~rc_equal(own, rc_broadcast(all->indices[at])));
    }
    for (int i = 0; i < near; i++) {
        found[count] = found[i];
        count += covered[i] != 0;
    }
    return count;
}

void RC_WITH_ISA(rc_bvh_find_shadows)(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[])
{
    float bounds[3][2];
    projection view;
    blockers all;
    if (!find_bounds(rays, lit, bounds))
        return;
    if (!find_projection(rays, bounds, &view) ||
        !collect(bvh, rays, bounds, RC_MIN(rays->count * BLOCKERS_PER_RAY, MAX_BLOCKERS), &all)) {
        RC_WITH_ISA(rc_trace_shadow_packets)(bvh, rays, lit);
        return;
    }
    if (all.count == 0)
        return;
    projected_rays seen;
    set_up_blockers(bvh, &view, &all);
    project_rays(&view, rays, lit, &seen);
    for (int first = 0; first < rays->count; first += RC_LANES) {
        const rc_mask wanted = rc_greater(rc_broadcast(0), INTS(lit, first));
        int32_t covering[CAPACITY];
        const int count = find_covering(&all, &seen, first / RC_LANES, wanted,
                                        INTS(rays->origin_triangles, first), covering);
        if (count == 0)
            continue;
        rc_packet packet;
        rc_packet_load(&packet, rays, first);
        uint32_t lanes = rc_mask_bits(wanted);
        for (int i = 0; i < count && lanes; i++)
            lanes &= ~rc_packet_blocked(bvh, &packet, &bvh->triangles[all.places[covering[i]]], lanes);
        INTS(lit, first) = rc_select(rc_mask_of(lanes), rc_broadcast(-1), rc_broadcast(0));
    }
}
