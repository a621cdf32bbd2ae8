/* Rays to one light share an end, or are parallel, so seen from the light each is a point. One beam collects
 * the triangles that may shadow a whole stream. They are projected as the light sees them, and a packet is
 * then tested only against those that cover one of its points. */
#include "core/engine/triangles/bvh/beam_simd.h"
#include "core/engine/triangles/bvh/packet_simd.h"

#include <math.h>
#include <stdlib.h>

/* With more triangles than this in the beam, its rays are too far apart to share them. */
enum { MAX_BLOCKERS = 384, BLOCKERS_PER_RAY = 2, CAPACITY = MAX_BLOCKERS + 2 * RC_BVH_WIDTH };
enum {
    MAX_PACKETS = RC_MAX_RAYS / RC_LANES,
    BLOCKERS_AT_ONCE = 64,
    MAX_PAIRS = BLOCKERS_AT_ONCE * MAX_PACKETS
};
/* The most that a start moves when it is rounded to a float. */
enum { BOUNDS_ERROR = 16 };

#define FLOATS(array, i) (*(rc_floats *)&(array)[i])
#define INTS(array, i) (*(rc_ints *)&(array)[i])

/* The projection from the light. For a point at p from `middle`, with the axes in this order, it gives the
 * homogeneous coordinates (p[0] - p[2] * slopes[0], p[1] - p[2] * slopes[1], 1 - p[2] * convergence). */
typedef struct projection {
    int axes[3];
    int32_t middle[3];
    float slopes[2], convergence;
    float radius; /* no ray starts farther from the middle, on any axis */
    /* Along the last axis, times `forward`, all rays have started by `start`, and none has ended by `end`. */
    float forward, start, end;
} projection;

typedef struct blockers {
    int count;
    _Alignas(64) int32_t places[CAPACITY]; /* in the hierarchy's `triangles` */
    int32_t indices[CAPACITY];
    float bounds[2][2][CAPACITY]; /* low and high, in x and y */
    float edges[3][3][CAPACITY];  /* a point is outside if x * [0] + y * [1] + [2] is negative */
    float
        solid[CAPACITY]; /* a point is surely in shadow if all three are above this, which may be infinite */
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
    out->radius = radius + 4 * BOUNDS_ERROR;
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
    out->start = (bounds[along][1] - bounds[along][0]) / 2 + 4 * BOUNDS_ERROR;
    out->end = (float)fabs(length) * 0.99f - out->start;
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
    uint32_t children[CAPACITY];
    queue[0] = 0;
    int count = 0;
    for (int first = 0, queued = 1; first < queued;) {
        const int end = queued;
        for (int i = first; i < end; i++) {
            float entries[RC_BVH_WIDTH];
            children[i] = rc_beam_touches(&beam, &bvh->nodes[queue[i]], entries);
        }
        for (; first < end; first++) {
            const rc_bvh_node *node = &bvh->nodes[queue[first]];
            count += rc_list_triangles(node, children[first], out->places + count);
            queued += rc_list_nodes(node, children[first], queue + queued);
            if (count > most || queued > most / 4 + RC_BVH_WIDTH)
                return false;
        }
    }
    out->count = count;
    return true;
}

/* Whether the triangle is square to an axis, and all rays stay on one side of it. Its padded box cannot tell.
 */
static bool is_clear_of(const rc_bvh_triangle *t, const rc_rays *rays, float bounds[3][2])
{
    for (int axis = 0; axis < 3; axis++) {
        if (t->to_second[axis] != 0 || t->to_third[axis] != 0)
            continue;
        const int64_t level = t->corner[axis], climb = rays->shared.axis[axis] + rays->factor * level;
        return ((int64_t)bounds[axis][0] - BOUNDS_ERROR > level && climb >= 0) ||
               ((int64_t)bounds[axis][1] + BOUNDS_ERROR < level && climb <= 0);
    }
    return false;
}

/* In the open, the only blockers are those of the floor or wall that the rays start from. */
RC_INLINE bool all_are_clear(const rc_bvh *bvh, const rc_rays *rays, float bounds[3][2], const blockers *all)
{
    for (int i = 0; i < all->count; i++)
        if (!is_clear_of(&bvh->triangles[all->places[i]], rays, bounds))
            return false;
    return true;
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
RC_INLINE rc_floats find_corners(const projection *view, const gathered *from, rc_floats points[3][3])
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
RC_INLINE rc_mask is_between(const projection *view, rc_floats points[3][3], rc_floats reach)
{
    const rc_floats a = points[0][2] * view->forward, b = points[1][2] * view->forward,
                    c = points[2][2] * view->forward;
    return rc_floats_greater(rc_floats_min(rc_floats_min(a, b), c), view->start + reach * 0x1p-20f) &
           rc_floats_greater(view->end - reach * 0x1p-20f, rc_floats_max(rc_floats_max(a, b), c));
}

/* No point that a triangle covers may be ruled out, so its edges and bounds are moved out by their error.
 * That is at most 2^-16 of width * depth * reach for an edge function, and 2^-12 of the reach for a bound. */
RC_INLINE void project_blockers(const projection *view, const gathered *from, int first, blockers *out)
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

RC_INLINE void set_up_blockers(const rc_bvh *bvh, const projection *view, blockers *out)
{
    const int count = out->count;
    /* The last vector's spare lanes repeat a triangle. */
    INTS(out->places, count) = rc_broadcast(out->places[0]);
    for (int first = 0; first < count; first += RC_LANES) {
        gathered triangles;
        gather(bvh, out->places + first, &triangles);
        INTS(out->indices, first) = (rc_ints)*MEMBER(&triangles, index);
        project_blockers(view, &triangles, first, out);
    }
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

/* Work for the packets: the blockers whose bounds overlap theirs. */
typedef struct pairs {
    _Alignas(64) int32_t blockers[MAX_PAIRS + RC_LANES], tags[MAX_PAIRS + RC_LANES];
    int count;
} pairs;

/* For the blockers from `first` up to `end`. */
RC_INLINE void find_pairs(const blockers *all, int first, int end, const projected_rays *seen, int packets,
                          pairs *out)
{
    int count = 0;
    for (int packet = 0; packet < packets; packet += RC_LANES) {
        const rc_ints numbers = rc_lane_numbers() + packet;
        uint32_t overlapping[BLOCKERS_AT_ONCE];
        for (int i = first; i < end; i++) {
            rc_mask overlaps = rc_greater(rc_broadcast(packets), numbers);
            for (int axis = 0; axis < 2; axis++)
                overlaps &= rc_floats_greater(FLOATS(seen->bounds[axis][1], packet),
                                              rc_broadcast_float(all->bounds[axis][0][i])) &
                            rc_floats_greater(rc_broadcast_float(all->bounds[axis][1][i]),
                                              FLOATS(seen->bounds[axis][0], packet));
            overlapping[i - first] = rc_mask_bits(overlaps);
        }
        for (int i = first; i < end; i++) {
            INTS(out->blockers, count) = rc_broadcast(i);
            count += rc_compress_store(out->tags + count, rc_mask_of(overlapping[i - first]), numbers << 16);
        }
    }
    out->count = count;
}

/* Takes out of `lit` the rays that are surely blocked, and leaves in each tag those that may be. */
RC_INLINE void cover_points(const blockers *all, const projected_rays *seen, const uint32_t *origin_triangles,
                            pairs *work, uint32_t lit[])
{
    for (int i = 0, count = work->count; i < count; i++) {
        const int32_t at = work->blockers[i], packet = RC_TAG_PACKET(work->tags[i]);
        rc_floats values[3];
        for (int edge = 0; edge < 3; edge++)
            values[edge] = rc_multiply_add(
                seen->points[0][packet], rc_broadcast_float(all->edges[edge][0][at]),
                rc_multiply_add(seen->points[1][packet], rc_broadcast_float(all->edges[edge][1][at]),
                                rc_broadcast_float(all->edges[edge][2][at])));
        const rc_floats inside = rc_floats_min(rc_floats_min(values[0], values[1]), values[2]);
        const rc_mask others =
            (rc_mask)~rc_equal(INTS(origin_triangles, packet * RC_LANES), rc_broadcast(all->indices[at]));
        lit[packet] &= ~rc_mask_bits(others & rc_floats_greater(inside, rc_broadcast_float(all->solid[at])));
        work->tags[i] |=
            (int32_t)(lit[packet] & rc_mask_bits(others & rc_floats_greater(inside, (rc_floats){0})));
    }
}

/* The full test, for the pairs that the projection leaves open. */
RC_INLINE void test_pairs(const rc_bvh *bvh, const rc_rays *rays, const blockers *all, pairs *work,
                          uint32_t lit[])
{
    const int count = rc_drop_idle(work->blockers, work->tags, work->count);
    for (int i = 0; i < count; i++) {
        const int number = RC_TAG_PACKET(work->tags[i]);
        const uint32_t lanes = lit[number] & RC_TAG_LANES(work->tags[i]);
        if (!lanes)
            continue;
        rc_packet packet;
        rc_packet_load(&packet, rays, number * RC_LANES);
        lit[number] &=
            ~rc_packet_blocked(bvh, &packet, &bvh->triangles[all->places[work->blockers[i]]], lanes);
    }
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
    if (all_are_clear(bvh, rays, bounds, &all))
        return;
    projected_rays seen;
    for (int i = 0; i < all.count; i++)
        __builtin_prefetch(&bvh->triangles[all.places[i]]);
    project_rays(&view, rays, lit, &seen);
    set_up_blockers(bvh, &view, &all);
    const int packets = (rays->count + RC_LANES - 1) / RC_LANES;
    uint32_t lanes[MAX_PACKETS];
    for (int packet = 0; packet < packets; packet++)
        lanes[packet] = rc_mask_bits(rc_greater(rc_broadcast(0), INTS(lit, packet * RC_LANES)));
    for (int first = 0; first < all.count; first += BLOCKERS_AT_ONCE) {
        pairs work;
        find_pairs(&all, first, RC_MIN(first + BLOCKERS_AT_ONCE, all.count), &seen, packets, &work);
        cover_points(&all, &seen, rays->origin_triangles, &work, lanes);
        test_pairs(bvh, rays, &all, &work, lanes);
    }
    for (int packet = 0; packet < packets; packet++)
        INTS(lit, packet * RC_LANES) =
            rc_select(rc_mask_of(lanes[packet]), rc_broadcast(-1), rc_broadcast(0));
}
