/* Builds the hierarchy from the top down. A node's triangles are split in two by the surface area heuristic,
 * and the largest part again, until the node is full. */
#include "core/engine/triangles/bvh/bvh.h"

#include <math.h>
#include <string.h>

enum { BINS = 16, MAX_UNEVEN_DEPTH = RC_BVH_MAX_DEPTH - 24, PADDING = 1024 };

/* Triangles are binned by four keys: their middle on each axis, and their size. The last parts a floor from
 * what stands on it. */
enum { SIZE_KEY = 3, KEYS };

typedef int32_t four_ints __attribute__((vector_size(16)));
typedef float four_floats __attribute__((vector_size(16)));

/* The fourth lane of a triangle's box is its size, and of a group's the range of those. */
typedef struct box {
    four_floats low, high;
} box;

static const box NO_BOX = {{INFINITY, INFINITY, INFINITY, INFINITY},
                           {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

/* Written as a loop over arrays, which compilers turn into one minimum and one maximum. */
static inline box joined(box a, box b)
{
    float sides[2][2][KEYS];
    memcpy(sides[0], &a, sizeof a);
    memcpy(sides[1], &b, sizeof b);
#pragma GCC unroll 1
    for (int i = 0; i < KEYS; i++) {
        sides[0][0][i] = RC_MIN(sides[0][0][i], sides[1][0][i]);
        sides[0][1][i] = RC_MAX(sides[0][1][i], sides[1][1][i]);
    }
    memcpy(&a, sides[0], sizeof a);
    return a;
}

static inline float half_area(box b)
{
    const four_floats side = b.high - b.low;
    return side[0] * (side[1] + side[2]) + side[1] * side[2];
}

/* A run of the builder's triangles. */
typedef struct group {
    box bounds, keys;
    uint32_t first, count;
    int depth;
} group;

static inline void include(group *g, box b)
{
    const four_floats keys = b.low + b.high;
    g->bounds = joined(g->bounds, b);
    g->keys = joined(g->keys, (box){keys, keys});
}

typedef struct builder {
    rc_arena *arena;
    const rc_bvh *bvh;
    uint32_t *order;
    box *boxes; /* in step with `order` */
    rc_bvh_triangle *triangles;
    rc_bvh_node *nodes;
    int32_t triangle_count, node_count, node_capacity;
    rc_error *err;
} builder;

static group group_of(const builder *b, uint32_t first, uint32_t count, int depth)
{
    group g = {NO_BOX, NO_BOX, first, count, depth};
    for (uint32_t i = first; i < first + count; i++)
        include(&g, b->boxes[i]);
    return g;
}

typedef struct binning {
    four_floats low, scale;
    int count;
} binning;

static inline four_ints bins_of(const binning *bins, box b)
{
    return __builtin_convertvector((b.low + b.high - bins->low) * bins->scale, four_ints);
}

typedef struct cut {
    int key, bin; /* the bins before this one go to the first side */
} cut;

/* A node takes as long to search however few children it has, so full ones are preferred. */
static inline float cost_of(uint32_t triangles)
{
    const uint32_t nodes = (triangles + RC_BVH_WIDTH - 1) / RC_BVH_WIDTH;
    return (float)(triangles + nodes * RC_BVH_WIDTH);
}

/* The cut with the least surface area times cost. If the keys are all equal, it leaves one side empty.
 */
static cut best_cut(const box *boxes, uint32_t count, const binning *bins)
{
    box bounds[KEYS][BINS];
    uint32_t counts[KEYS][BINS] = {{0}};
    for (int key = 0; key < KEYS; key++)
        for (int bin = 0; bin < bins->count; bin++)
            bounds[key][bin] = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const four_ints at = bins_of(bins, boxes[i]);
        for (int key = 0; key < KEYS; key++) {
            bounds[key][at[key]] = joined(bounds[key][at[key]], boxes[i]);
            counts[key][at[key]]++;
        }
    }
    cut best = {0};
    float least = INFINITY;
    for (int key = 0; key < KEYS; key++) {
        float areas_after[BINS];
        box before = NO_BOX, after = NO_BOX;
        for (int bin = bins->count - 1; bin > 0; bin--)
            areas_after[bin] = half_area(after = joined(after, bounds[key][bin]));
        uint32_t taken = 0;
        for (int bin = 1; bin < bins->count && (taken += counts[key][bin - 1]) < count; bin++) {
            before = joined(before, bounds[key][bin - 1]);
            const float cost = half_area(before) * cost_of(taken) + areas_after[bin] * cost_of(count - taken);
            if (cost < least)
                least = cost, best = (cut){key, bin};
        }
    }
    return best;
}

/* Returns how many triangles went to the first side. */
static uint32_t partition(const builder *b, const group *g)
{
    box *boxes = b->boxes + g->first;
    uint32_t *order = b->order + g->first, taken = 0;
    const int count = g->count < 8 * BINS ? BINS / 2 : BINS;
    const binning bins = {g->keys.low, ((float)count - 0.01f) / (g->keys.high - g->keys.low + 1), count};
    const cut best = best_cut(boxes, g->count, &bins);
    /* Every triangle is swapped, as a branch here would be mispredicted. */
    for (uint32_t i = 0; i < g->count; i++) {
        const box moved = boxes[i];
        const uint32_t triangle = order[i];
        boxes[i] = boxes[taken];
        order[i] = order[taken];
        boxes[taken] = moved;
        order[taken] = triangle;
        taken += bins_of(&bins, moved)[best.key] < best.bin;
    }
    return taken;
}

static void split(const builder *b, group *g, group *rest)
{
    uint32_t taken = g->depth < MAX_UNEVEN_DEPTH ? partition(b, g) : 0;
    if (taken == 0 || taken == g->count)
        taken = g->count / 2;
    *rest = group_of(b, g->first + taken, g->count - taken, g->depth + 1);
    *g = group_of(b, g->first, taken, g->depth + 1);
}

/* Of the groups with from `least` to `most` triangles, the one with the largest surface. NULL if none has. */
static group *largest(group *groups, int count, uint32_t least, uint32_t most)
{
    group *found = NULL;
    for (group *g = groups; g < groups + count; g++)
        if (g->count >= least && g->count <= most &&
            (!found || half_area(g->bounds) > half_area(found->bounds)))
            found = g;
    return found;
}

static rc_bvh_triangle describe(const rc_bvh *bvh, uint32_t index)
{
    const rc_triangle *triangle = &bvh->mesh->triangles.items[index];
    const uint32_t *corners = triangle->positions;
    const rc_ivec corner = rc_ivec_load(bvh->vertices[corners[0]]),
                  to_second = rc_ivec_sub(rc_ivec_load(bvh->vertices[corners[1]]), corner),
                  to_third = rc_ivec_sub(rc_ivec_load(bvh->vertices[corners[2]]), corner),
                  normal = rc_ivec_cross(to_second, to_third);
    const uint32_t material = triangle->material_instance;
    rc_bvh_triangle out = {.index = index,
                           .flags =
                               (bvh->mesh->material_instances.items[material].cull ? RC_BVH_CULLED : 0u) |
                               (rc_holes_of(&bvh->cutouts, material) ? RC_BVH_HAS_HOLES : 0u)};
    for (int axis = 0; axis < 3; axis++) {
        out.corner[axis] = (int32_t)corner.axis[axis];
        out.to_second[axis] = (float)to_second.axis[axis];
        out.to_third[axis] = (float)to_third.axis[axis];
        out.normal[axis] = (float)normal.axis[axis];
        out.size += fabsf(out.to_second[axis]) + fabsf(out.to_third[axis]);
        out.largest_normal = RC_MAX(out.largest_normal, fabsf(out.normal[axis]));
    }
    return out;
}

static void add_child(rc_bvh_node *node, box bounds)
{
    for (int axis = 0; axis < 3; axis++) {
        node->planes[axis][0][node->count] = bounds.low[axis] - PADDING;
        node->planes[axis][1][node->count] = bounds.high[axis] + PADDING;
    }
    node->count++;
}

static void add_triangles(builder *b, rc_bvh_node *node, const group *g)
{
    for (uint32_t i = g->first; i < g->first + g->count; i++) {
        b->triangles[b->triangle_count++].index = b->order[i];
        add_child(node, b->boxes[i]);
    }
    node->triangle_count = node->count;
}

/* Zeroed items that start on a cache line, or NULL. */
static void *aligned_items(rc_arena *arena, size_t count, size_t size)
{
    char *memory = rc_arena_alloc(arena, count + 1, size);
    return memory ? memory + -(uintptr_t)memory % _Alignof(rc_bvh_node) : NULL;
}

/* The first guess at their number is seldom too low. The nodes may move. */
static rc_status add_nodes(builder *b, int count)
{
    if (b->node_count + count > b->node_capacity) {
        b->node_capacity += b->node_capacity / 2 + (int32_t)b->bvh->mesh->triangles.count / 8 + RC_BVH_WIDTH;
        rc_bvh_node *nodes = aligned_items(b->arena, (size_t)b->node_capacity, sizeof *nodes);
        if (!nodes)
            return rc_out_of_memory(b->err);
        for (int i = 0; i < b->node_count; i++)
            nodes[i] = b->nodes[i];
        b->nodes = nodes;
    }
    b->node_count += count;
    return RC_OK;
}

static rc_status build_node(builder *b, int32_t index, const group *whole)
{
    group groups[RC_BVH_WIDTH], *g;
    groups[0] = *whole;
    int count = 1;
    while (count < RC_BVH_WIDTH && (g = largest(groups, count, RC_BVH_WIDTH + 1, UINT32_MAX)))
        split(b, g, &groups[count++]);
    rc_bvh_node *node = &b->nodes[index];
    for (int axis = 0; whole->count > 0 && axis < 3; axis++) {
        node->box[axis][0] = whole->bounds.low[axis] - PADDING;
        node->box[axis][1] = whole->bounds.high[axis] + PADDING;
    }
    /* The room that is left takes the triangles of small groups. */
    node->first_triangle = b->triangle_count;
    while ((g = largest(groups, count, 0, (uint32_t)(RC_BVH_WIDTH - node->count - count + 1)))) {
        add_triangles(b, node, g);
        *g = groups[--count];
    }
    for (int i = 0; i < count; i++)
        add_child(node, groups[i].bounds);
    const int32_t first = node->first_node = b->node_count;
    RC_TRY(add_nodes(b, count));
    for (int i = 0; i < count; i++)
        RC_TRY(build_node(b, first + i, &groups[i]));
    return RC_OK;
}

static box box_of(const rc_bvh *bvh, const rc_triangle *triangle)
{
    box bounds = NO_BOX;
    for (int i = 0; i < 3; i++) {
        const rc_ivec32 at = bvh->vertices[triangle->positions[i]];
        const four_floats corner = {(float)at.x, (float)at.y, (float)at.z};
        bounds = joined(bounds, (box){corner, corner});
    }
    const four_floats side = bounds.high - bounds.low;
    bounds.low[SIZE_KEY] = bounds.high[SIZE_KEY] = side[0] + side[1] + side[2];
    return bounds;
}

rc_status rc_bvh_build(rc_arena *arena, const rc_mesh *mesh, const rc_ivec32 *vertices, rc_cutouts cutouts,
                       rc_bvh *out, rc_error *err)
{
    const uint32_t count = (uint32_t)mesh->triangles.count;
    rc_bvh_triangle *triangles = aligned_items(arena, count, sizeof *triangles);
    if (!triangles)
        return rc_out_of_memory(err);
    *out = (rc_bvh){.mesh = mesh, .vertices = vertices, .cutouts = cutouts, .triangles = triangles};
    builder b = {arena, out, .triangles = triangles, .err = err};
    RC_NEW(arena, b.order, count, err);
    RC_NEW(arena, b.boxes, count, err);
    for (uint32_t i = 0; i < count; i++) {
        b.boxes[i] = box_of(out, &mesh->triangles.items[i]);
        b.order[i] = i;
    }
    RC_TRY(add_nodes(&b, 1));
    const group whole = group_of(&b, 0, count, 0);
    RC_TRY(build_node(&b, 0, &whole));
    out->nodes = b.nodes;
    for (uint32_t i = 0; i < count; i++)
        triangles[i] = describe(out, triangles[i].index);
    return RC_OK;
}
