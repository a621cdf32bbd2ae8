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
    float from[3], inverse[3];
} slab_ray;

/* The slab test. Returns a bit for each child that the ray enters before the fraction `limit` of its span,
 * and gives where it does. */
static uint32_t children_entered(const slab_ray *ray, const rc_bvh_node *node, float limit,
                                 float *restrict entries)
{
    float exits[RC_BVH_WIDTH];
    for (int i = 0; i < RC_BVH_WIDTH; i++)
        entries[i] = 0, exits[i] = limit;
    for (int axis = 0; axis < 3; axis++) {
        const int backward = ray->inverse[axis] < 0;
        const float *near = node->planes[axis][backward], *far = node->planes[axis][!backward];
        for (int i = 0; i < RC_BVH_WIDTH; i++) {
            const float enters = (near[i] - ray->from[axis]) * ray->inverse[axis],
                        leaves = (far[i] - ray->from[axis]) * ray->inverse[axis];
            entries[i] = RC_MAX(entries[i], enters);
            exits[i] = RC_MIN(exits[i], leaves);
        }
    }
    uint32_t entered = 0;
    for (int i = 0; i < node->count; i++)
        entered |= (uint32_t)(entries[i] <= exits[i]) << i;
    return entered;
}

typedef struct visit {
    const rc_bvh_node *node;
    float entry;
} visit;

bool rc_bvh_intersect(const rc_bvh *bvh, const rc_segment *segment, rc_ray_hit *nearest)
{
    slab_ray ray;
    for (int i = 0; i < 3; i++) {
        ray.from[i] = (float)segment->from.axis[i];
        ray.inverse[i] = 1 / ((float)segment->span.axis[i] + RC_BVH_MIN_SPAN);
    }
    visit stack[RC_BVH_STACK_SIZE];
    stack[0] = (visit){bvh->nodes, 0};
    bool found = false;
    float limit = 1, entries[RC_BVH_WIDTH];
    for (int depth = 1; depth > 0;) {
        const rc_bvh_node *node = stack[--depth].node;
        const int bottom = depth;
        uint32_t entered = stack[depth].entry <= limit ? children_entered(&ray, node, limit, entries) : 0;
        for (; entered; entered &= entered - 1) {
            const int child = __builtin_ctz(entered);
            rc_ray_hit hit;
            if (child >= node->triangle_count) {
                int at = depth++;
                for (; nearest && at > bottom && stack[at - 1].entry < entries[child]; at--)
                    stack[at] = stack[at - 1];
                stack[at] =
                    (visit){&bvh->nodes[node->first_node + child - node->triangle_count], entries[child]};
            } else if (rc_segment_intersects(bvh, segment, bvh->triangles[node->first_triangle + child].index,
                                             nearest != NULL, &hit)) {
                if (!nearest)
                    return true;
                if (!found || rc_ray_hit_precedes(&hit, nearest))
                    *nearest = hit;
                found = true;
                limit = rc_fraction_above(nearest->fraction);
            }
        }
    }
    return found;
}

void rc_bvh_find_nearest(const rc_bvh *bvh, const rc_rays *rays, uint32_t triangles[])
{
    for (int i = 0; i < rays->count; i++) {
        const rc_segment segment = rc_rays_segment(rays, i);
        rc_ray_hit hit;
        triangles[i] = rc_bvh_intersect(bvh, &segment, &hit) ? hit.triangle : RC_NO_INDEX;
    }
}

void rc_bvh_find_shadows(const rc_bvh *bvh, const rc_rays *rays, int32_t lit[])
{
    for (int i = 0; i < rays->count; i++) {
        const rc_segment segment = rc_rays_segment(rays, i);
        if (lit[i] && rc_bvh_intersect(bvh, &segment, NULL))
            lit[i] = 0;
    }
}
