#include "core/engine/triangles/bvh/bvh.h"

bool rc_segment_intersects(const rc_bvh *bvh, const rc_segment *segment, uint32_t triangle, bool culling,
                           rc_ray_hit *out)
{
    const rc_triangle *tested = &bvh->mesh->triangles.items[triangle];
    rc_ivec corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = rc_ivec_sub(rc_ivec_load(bvh->vertices[tested->positions[i]]), segment->from);
    const rc_int128 signed_volume = rc_ivec_wide_dot(corners[0], rc_ivec_cross(corners[1], corners[2]));
    if (signed_volume == 0 || triangle == segment->origin_triangle ||
        (culling && signed_volume > 0 && bvh->mesh->material_instances.items[tested->material_instance].cull))
        return false;
    const rc_ivec span = rc_ivec_times(segment->span, signed_volume > 0 ? 1 : -1);
    for (int i = 0; i < 3; i++) {
        out->edge_values[i] =
            rc_ivec_wide_dot(rc_ivec_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), span);
        if (out->edge_values[i] < 0)
            return false;
    }
    const rc_int128 volume = signed_volume > 0 ? signed_volume : -signed_volume;
    const rc_int128 sum = out->edge_values[0] + out->edge_values[1] + out->edge_values[2];
    if (volume >= sum)
        return false;
    if (rc_holes_of(&bvh->cutouts, tested->material_instance)) {
        const rc_cutout cutout = rc_cutout_of(&bvh->cutouts, tested);
        if (rc_hit_is_hole(&cutout, out->edge_values))
            return false;
    }
    out->triangle = triangle;
    out->front = signed_volume < 0;
    out->fraction = (uint32_t)((volume << 32) / sum);
    return true;
}

typedef struct slab_ray {
    double from[3], inverse[3];
} slab_ray;

/* The slab test: the fraction of the span at which the ray enters the box, or infinity if it does not before
 * `limit`. */
static inline double entry_fraction(const slab_ray *p, const rc_bvh_node *node, double limit)
{
    double enters = 0;
    for (int i = 0; i < 3; i++) {
        const double a = (node->low[i] - p->from[i]) * p->inverse[i];
        const double b = (node->high[i] - p->from[i]) * p->inverse[i];
        enters = RC_MAX(enters, RC_MIN(a, b));
        limit = RC_MIN(limit, RC_MAX(a, b));
    }
    return enters <= limit ? enters : (double)INFINITY;
}

static bool traverse(const rc_bvh *bvh, const rc_segment *segment, rc_ray_hit *best)
{
    slab_ray p;
    for (int i = 0; i < 3; i++) {
        p.from[i] = (double)segment->from.axis[i];
        p.inverse[i] = 1 / ((double)segment->span.axis[i] + RC_BVH_MIN_SPAN);
    }
    const rc_bvh_node *stack[RC_BVH_MAX_DEPTH + 2] = {bvh->nodes};
    bool found = false;
    double limit = 1;
    for (int depth = 1; depth > 0;) {
        const rc_bvh_node *at = stack[--depth];
        for (uint32_t i = 0; i < at->count; i++) {
            rc_ray_hit hit;
            if (!rc_segment_intersects(bvh, segment, bvh->triangles[at->first + i].index, best != NULL, &hit))
                continue;
            if (!best)
                return true;
            if (!found || rc_ray_hit_precedes(&hit, best))
                *best = hit;
            found = true;
            limit = (best->fraction + 1.0) * 0x1p-32;
        }
        if (at->count > 0)
            continue;
        const rc_bvh_node *children = &bvh->nodes[at->first];
        const double entries[2] = {entry_fraction(&p, &children[0], limit),
                                   entry_fraction(&p, &children[1], limit)};
        const int nearer = entries[1] < entries[0];
        if (entries[!nearer] <= limit)
            stack[depth++] = &children[!nearer];
        if (entries[nearer] <= limit)
            stack[depth++] = &children[nearer];
    }
    return found;
}

uint32_t rc_bvh_intersect(const rc_bvh *bvh, const rc_segment segments[], uint32_t active,
                          rc_ray_hit nearest[])
{
    uint32_t found = 0;
    for (; active; active &= active - 1) {
        const int i = __builtin_ctz(active);
        found |= (uint32_t)traverse(bvh, &segments[i], nearest ? &nearest[i] : NULL) << i;
    }
    return found;
}
