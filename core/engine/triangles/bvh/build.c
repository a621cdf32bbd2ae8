/* Builds the hierarchy by the surface area heuristic. */
#include "core/engine/triangles/bvh/bvh.h"

#include <math.h>

enum { LEAF_SIZE = 4, BINS = 16, MAX_UNEVEN_DEPTH = RC_BVH_MAX_DEPTH - 24, PADDING = 1024 };

typedef struct box {
    int32_t low[3], high[3];
} box;

static const box NO_BOX = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};

static box joined(box a, box b)
{
    for (int i = 0; i < 3; i++) {
        a.low[i] = RC_MIN(a.low[i], b.low[i]);
        a.high[i] = RC_MAX(a.high[i], b.high[i]);
    }
    return a;
}

static box around(rc_ivec32 point)
{
    return (box){{point.x, point.y, point.z}, {point.x, point.y, point.z}};
}

static rc_ivec32 centroid_of(box b)
{
    return (rc_ivec32){(b.low[0] + b.high[0]) / 2, (b.low[1] + b.high[1]) / 2, (b.low[2] + b.high[2]) / 2};
}

static double half_area(box b)
{
    const double x = (double)b.high[0] - b.low[0], y = (double)b.high[1] - b.low[1],
                 z = (double)b.high[2] - b.low[2];
    return x * y + y * z + z * x;
}

typedef struct builder {
    rc_bvh *bvh;
    uint32_t *order;
    box *boxes; /* in step with `order` */
    uint32_t node_count;
} builder;

static int bin_of(box b, const box *centroids, int axis)
{
    const int64_t low = centroids->low[axis];
    return (int)((rc_ivec_load(centroid_of(b)).axis[axis] - low) * BINS / (centroids->high[axis] - low + 1));
}

/* The split with the least surface area times triangles, as the number of bins on its first side. */
static int best_split(const box *boxes, uint32_t count, const box *centroids, int axis)
{
    box bounds[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        bounds[bin] = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const int bin = bin_of(boxes[i], centroids, axis);
        bounds[bin] = joined(bounds[bin], boxes[i]);
        counts[bin]++;
    }
    double costs[BINS] = {0};
    box before = NO_BOX, after = NO_BOX;
    for (uint32_t i = 1, count_before = 0, count_after = 0; i < BINS; i++) {
        before = joined(before, bounds[i - 1]);
        after = joined(after, bounds[BINS - i]);
        costs[i] += half_area(before) * (count_before += counts[i - 1]);
        costs[BINS - i] += half_area(after) * (count_after += counts[BINS - i]);
    }
    int best = 1;
    for (int split_bin = 2; split_bin < BINS; split_bin++)
        best = costs[split_bin] < costs[best] ? split_bin : best;
    return best;
}

/* Returns how many triangles went to the first side. */
static uint32_t split(box *boxes, uint32_t *order, uint32_t count, const box *centroids)
{
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis =
            centroids->high[i] - centroids->low[i] > centroids->high[axis] - centroids->low[axis] ? i : axis;
    const int split_bin = best_split(boxes, count, centroids, axis);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(boxes[i], centroids, axis) >= split_bin)
            continue;
        const box moved = boxes[i];
        const uint32_t triangle = order[i];
        boxes[i] = boxes[taken];
        order[i] = order[taken];
        boxes[taken] = moved;
        order[taken++] = triangle;
    }
    return taken;
}

static void build_node(builder *b, rc_bvh_node *out, uint32_t first, uint32_t count, int depth)
{
    box bounds = NO_BOX, centroids = NO_BOX;
    for (uint32_t i = first; i < first + count; i++) {
        bounds = joined(bounds, b->boxes[i]);
        centroids = joined(centroids, around(centroid_of(b->boxes[i])));
    }
    for (int axis = 0; axis < 3; axis++) {
        out->low[axis] = (float)bounds.low[axis] - PADDING;
        out->high[axis] = (float)bounds.high[axis] + PADDING;
    }
    out->first = first;
    out->count = count;
    if (count <= LEAF_SIZE)
        return;
    uint32_t taken =
        depth < MAX_UNEVEN_DEPTH ? split(b->boxes + first, b->order + first, count, &centroids) : 0;
    if (taken == 0 || taken == count)
        taken = count / 2;
    out->first = b->node_count;
    out->count = 0;
    b->node_count += 2;
    build_node(b, &b->bvh->nodes[out->first], first, taken, depth + 1);
    build_node(b, &b->bvh->nodes[out->first + 1], first + taken, count - taken, depth + 1);
}

static rc_bvh_triangle describe(const rc_bvh *bvh, uint32_t index)
{
    const uint32_t *corners = bvh->mesh->triangles.items[index].positions;
    const rc_ivec corner = rc_ivec_load(bvh->vertices[corners[0]]),
                  to_second = rc_ivec_sub(rc_ivec_load(bvh->vertices[corners[1]]), corner),
                  to_third = rc_ivec_sub(rc_ivec_load(bvh->vertices[corners[2]]), corner),
                  normal = rc_ivec_cross(to_second, to_third);
    rc_bvh_triangle out = {.index = index};
    for (int axis = 0; axis < 3; axis++) {
        out.corner[axis] = (int32_t)corner.axis[axis];
        out.to_second[axis] = (float)to_second.axis[axis];
        out.to_third[axis] = (float)to_third.axis[axis];
        out.normal[axis] = (float)normal.axis[axis];
        out.size += fabsf(out.to_second[axis]) + fabsf(out.to_third[axis]);
    }
    return out;
}

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_bvh *out,
                       rc_error *err)
{
    const uint32_t count = (uint32_t)mesh->triangles.count;
    *out = (rc_bvh){.mesh = mesh, .vertices = vertices};
    builder b = {.bvh = out, .node_count = 1};
    RC_NEW(arena, out->nodes, 2 * count + 1, err);
    RC_NEW(arena, out->triangles, count, err);
    RC_NEW(arena, b.order, count, err);
    RC_NEW(arena, b.boxes, count, err);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->triangles.items[i].positions;
        b.boxes[i] = joined(around(vertices[corners[0]]),
                            joined(around(vertices[corners[1]]), around(vertices[corners[2]])));
        b.order[i] = i;
    }
    build_node(&b, out->nodes, 0, count, 0);
    for (uint32_t i = 0; i < count; i++)
        out->triangles[i] = describe(out, b.order[i]);
    return RC_OK;
}
