#include "core/engine/solid/bvh.h"

enum { LEAF_SIZE = 4, BINS = 16, MAX_UNEVEN_DEPTH = 40, MAX_DEPTH = MAX_UNEVEN_DEPTH + 24 };

typedef struct box {
    int32_t low[3], high[3];
} box;

typedef struct rc_bvh_node {
    box bounds;
    uint32_t first; /* a leaf's place in `order`; otherwise the first of two children */
    uint32_t count; /* 0 unless a leaf */
} node;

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

static rc_ivec32 middle_of(box b)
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
    box *boxes; /* in step with `order` */
    uint32_t node_count;
} builder;

static int bin_of(box b, const box *middles, int axis)
{
    const int64_t low = middles->low[axis];
    return (int)((rc_ivec_load(middle_of(b)).axis[axis] - low) * BINS / (middles->high[axis] - low + 1));
}

/* The number of bins on the first side of the cut with the least surface area times triangles. */
static int best_cut(const box *boxes, uint32_t count, const box *middles, int axis)
{
    box bounds[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        bounds[bin] = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const int bin = bin_of(boxes[i], middles, axis);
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
    for (int cut = 2; cut < BINS; cut++)
        best = costs[cut] < costs[best] ? cut : best;
    return best;
}

/* Returns how many triangles went to the first side. */
static uint32_t split(box *boxes, uint32_t *order, uint32_t count, const box *middles)
{
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis = middles->high[i] - middles->low[i] > middles->high[axis] - middles->low[axis] ? i : axis;
    const int cut = best_cut(boxes, count, middles, axis);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(boxes[i], middles, axis) >= cut)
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

static void build_node(builder *b, node *out, uint32_t first, uint32_t count, int depth)
{
    box middles = NO_BOX;
    *out = (node){NO_BOX, first, count};
    for (uint32_t i = first; i < first + count; i++) {
        out->bounds = joined(out->bounds, b->boxes[i]);
        middles = joined(middles, around(middle_of(b->boxes[i])));
    }
    if (count <= LEAF_SIZE)
        return;
    uint32_t taken =
        depth < MAX_UNEVEN_DEPTH ? split(b->boxes + first, b->bvh->order + first, count, &middles) : 0;
    if (taken == 0 || taken == count)
        taken = count / 2;
    *out = (node){out->bounds, b->node_count, 0};
    b->node_count += 2;
    build_node(b, &b->bvh->nodes[out->first], first, taken, depth + 1);
    build_node(b, &b->bvh->nodes[out->first + 1], first + taken, count - taken, depth + 1);
}

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_bvh *out,
                       rc_error *err)
{
    const uint32_t count = (uint32_t)mesh->triangles.count;
    *out = (rc_bvh){.mesh = mesh, .vertices = vertices};
    builder b = {.bvh = out, .node_count = 1};
    RC_NEW(arena, out->nodes, 2 * count + 1, err);
    RC_NEW(arena, out->order, count, err);
    RC_NEW(arena, b.boxes, count, err);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->triangles.items[i].positions;
        b.boxes[i] = joined(around(vertices[corners[0]]),
                            joined(around(vertices[corners[1]]), around(vertices[corners[2]])));
        out->order[i] = i;
    }
    build_node(&b, out->nodes, 0, count, 0);
    return RC_OK;
}

bool rc_segment_crosses(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                        rc_crossing *out)
{
    const rc_triangle *tested = &bvh->mesh->triangles.items[triangle];
    rc_ivec corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_sub(rc_ivec_load(bvh->vertices[tested->positions[i]]), segment->from);
    const rc_wide signed_volume = rc_ivec_wide_dot(corners[0], rc_ivec_cross(corners[1], corners[2]));
    if (signed_volume == 0 ||
        (culling && signed_volume > 0 && bvh->mesh->finishes.items[tested->finish].cull))
        return false;
    const rc_ivec span = rc_ivec_times(segment->span, signed_volume > 0 ? 1 : -1);
    for (int i = 0; i < 3; i++) {
        out->weights[i] = rc_ivec_wide_dot(rc_ivec_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), span);
        if (out->weights[i] < 0)
            return false;
    }
    const rc_wide volume = signed_volume > 0 ? signed_volume : -signed_volume;
    const rc_wide sum = out->weights[0] + out->weights[1] + out->weights[2];
    if (volume >= sum)
        return false;
    out->triangle = triangle;
    out->front = signed_volume < 0;
    out->share = (uint32_t)((volume << 32) / sum);
    return true;
}

typedef struct probe {
    double from[3], inverse[3];
} probe;

/* The share of the span at which it enters the box; infinity if it does not before `limit`. A unit of padding
 * is far more than any rounding here, so floating point decides no pixel. */
static inline double entry(const probe *p, const box *bounds, double limit)
{
    double enters = 0;
    for (int i = 0; i < 3; i++) {
        const double a = (bounds->low[i] - 1 - p->from[i]) * p->inverse[i];
        const double b = (bounds->high[i] + 1 - p->from[i]) * p->inverse[i];
        enters = RC_MAX(enters, RC_MIN(a, b));
        limit = RC_MIN(limit, RC_MAX(a, b));
    }
    return enters <= limit ? enters : (double)INFINITY;
}

RC_INLINE bool search(const rc_bvh *bvh, const rc_segment *segment, bool any, rc_crossing *best)
{
    probe p;
    for (int i = 0; i < 3; i++) {
        p.from[i] = (double)segment->from.axis[i];
        p.inverse[i] = segment->span.axis[i] ? 1 / (double)segment->span.axis[i] : 1e30;
    }
    const node *waiting[MAX_DEPTH + 2] = {bvh->nodes};
    bool found = false;
    double limit = 1;
    for (int depth = 1; depth > 0;) {
        const node *at = waiting[--depth];
        for (uint32_t i = 0; i < at->count; i++) {
            rc_crossing crossing;
            if (!rc_segment_crosses(bvh, segment, bvh->order[at->first + i], !any, &crossing))
                continue;
            if (any)
                return true;
            if (!found || crossing.share < best->share ||
                (crossing.share == best->share && crossing.triangle < best->triangle))
                *best = crossing;
            found = true;
            limit = (best->share + 1.0) * 0x1p-32;
        }
        if (at->count > 0)
            continue;
        const node *children = &bvh->nodes[at->first];
        const double entries[2] = {entry(&p, &children[0].bounds, limit),
                                   entry(&p, &children[1].bounds, limit)};
        const int nearer = entries[1] < entries[0];
        if (entries[!nearer] <= limit)
            waiting[depth++] = &children[!nearer];
        if (entries[nearer] <= limit)
            waiting[depth++] = &children[nearer];
    }
    return found;
}

bool rc_bvh_blocked(const rc_bvh *bvh, const rc_segment *segment)
{
    return search(bvh, segment, true, &(rc_crossing){0});
}

bool rc_bvh_nearest(const rc_bvh *bvh, const rc_segment *segment, rc_crossing *out)
{
    return search(bvh, segment, false, out);
}
