#include "core/engine/triangles/shading/rays/mirrored_hits_simd.h"

#include "core/engine/triangles/shading/per_pixel/colors.h"
#include "core/engine/triangles/shading/per_pixel/surface.h"
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"
#include "core/engine/triangles/texturing/lod_simd.h"

/* A value at the first corner, and its changes to the other two. */
enum { FIRST, TO_SECOND, TO_THIRD };

typedef struct corners {
    _Alignas(64) rc_ints positions[3][3], normals[3][3],
        face_normal[3]; /* normals on the front: the first Q.29, the rest Q.24 */
} corners;

RC_INLINE void fill(rc_ints lanes[3], rc_mask mask, rc_ivec value)
{
    for (int axis = 0; axis < 3; axis++)
        lanes[axis] = rc_select(mask, rc_broadcast((int32_t)value.axis[axis]), lanes[axis]);
}

RC_INLINE void fill_corners(const rc_prepared_scene *prepared, const rc_triangle *triangle, rc_mask mask,
                            corners *out)
{
    rc_ivec positions[3], normals[3] = {{{0}}};
    for (int i = 0; i < 3; i++)
        positions[i] = rc_ivec_load(prepared->points[triangle->positions[i]]);
    for (int i = TO_SECOND; i <= TO_THIRD; i++)
        positions[i] = rc_ivec_sub(positions[i], positions[FIRST]);
    const rc_ivec face_normal = normals[FIRST] =
        rc_ivec_scale_to_bits(rc_ivec_cross(positions[TO_SECOND], positions[TO_THIRD]), RC_BVH_BITS);
    if (triangle->normals[0] != RC_NO_INDEX) {
        const rc_ivec first = rc_ivec_load(prepared->normals[triangle->normals[0]]);
        normals[FIRST] = rc_ivec_times(first, 1 << (29 - 24));
        for (int i = TO_SECOND; i <= TO_THIRD; i++)
            normals[i] = rc_ivec_sub(rc_ivec_load(prepared->normals[triangle->normals[i]]), first);
    }
    fill(out->face_normal, mask, face_normal);
    for (int i = 0; i < 3; i++) {
        fill(out->positions[i], mask, positions[i]);
        fill(out->normals[i], mask, normals[i]);
    }
}

RC_INLINE rc_doubles cross(const rc_doubles a[3], const rc_doubles b[3], int axis)
{
    const int j = (axis + 1) % 3, k = (axis + 2) % 3;
    return rc_doubles_multiply_add(a[j], b[k], -(a[k] * b[j]));
}

/* The Moller-Trumbore test in doubles. `back` becomes -1 where a ray sees the triangle's back, and 0
 * elsewhere. */
RC_INLINE rc_barycentrics estimate(const corners *c, const rc_mirror_rays *hits, int first, rc_ints *back)
{
    rc_ints to_corner[3];
    rc_uints sizes = {0}, distances = {0};
    for (int axis = 0; axis < 3; axis++) {
        to_corner[axis] = c->positions[FIRST][axis] - RC_INTS(hits->from[axis], first);
        distances += (rc_uints)rc_abs(to_corner[axis]);
        sizes += (rc_uints)(rc_abs(c->positions[TO_SECOND][axis]) + rc_abs(c->positions[TO_THIRD][axis]));
    }
    const rc_ints size = (rc_ints)(sizes >> 2) + 1, distance = (rc_ints)(distances >> 2) + 1 + size;
    rc_doubles found[2][2], errors[2], sums[2];
    for (int half = 0; half < 2; half++) {
        rc_doubles span[3], corner[3], to_second[3], to_third[3], second = {0}, third = {0}, sum = {0};
        for (int axis = 0; axis < 3; axis++) {
            span[axis] = rc_to_doubles(RC_INTS(hits->half_spans[axis], first), half);
            corner[axis] = rc_to_doubles(to_corner[axis], half);
            to_second[axis] = rc_to_doubles(c->positions[TO_SECOND][axis], half);
            to_third[axis] = rc_to_doubles(c->positions[TO_THIRD][axis], half);
        }
        for (int axis = 0; axis < 3; axis++) {
            const rc_doubles moment = cross(span, corner, axis);
            second = rc_doubles_multiply_add(-moment, to_third[axis], second);
            third = rc_doubles_multiply_add(moment, to_second[axis], third);
            sum = rc_doubles_multiply_add(span[axis], cross(to_second, to_third, axis), sum);
        }
        /* Five roundings of span * size * distance, with room for the division's. The span is about 2^30. */
        const rc_doubles error =
            rc_to_doubles(size, half) * rc_to_doubles(distance, half) * (16 * 0x1p30 * 0x1p-50);
        const rc_doubles scale = (1 << RC_BARYCENTRIC_BITS) /
                                 rc_doubles_max(rc_doubles_max(sum, -sum), 4 * error),
                         signed_scale = (rc_doubles)((rc_longs)scale | ((rc_longs)sum & INT64_MIN));
        found[0][half] = second * signed_scale;
        found[1][half] = third * signed_scale;
        errors[half] = error * scale;
        sums[half] = sum;
    }
    *back = ~((rc_ints)rc_join_doubles(sums[0], sums[1]) >> 31);
    return rc_barycentrics_within(found, errors);
}

static __attribute__((noinline)) rc_surface_point exact_point(const rc_bvh *bvh, const rc_mirror_rays *hits,
                                                              int i)
{
    const rc_rays rays = rc_mirror_stream(hits, i, 1);
    rc_segment ray = rc_rays_segment(&rays, 0);
    ray.origin_triangle = RC_NO_INDEX;
    rc_ray_hit hit = {0};
    rc_segment_intersects(bvh, &ray, hits->triangles[i], false, &hit);
    return rc_surface_point_from(NULL, hit.edge_values, hit.front);
}

/* rc_surface_normal() */
RC_INLINE void set_normals(rc_batch *batch, const corners *c, const rc_barycentrics *at, rc_ints back)
{
    enum {
        DROPPED = RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS,
        SPARE = 24 + RC_NORMAL_BARYCENTRIC_BITS - 29
    };
    rc_ints normal[3];
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = ((c->normals[FIRST][axis] ^ back) - back) +
                       (((c->normals[TO_SECOND][axis] ^ back) - back) >> SPARE) * (at->second >> DROPPED) +
                       (((c->normals[TO_THIRD][axis] ^ back) - back) >> SPARE) * (at->third >> DROPPED);
    const rc_mask none = rc_equal(normal[0] | normal[1] | normal[2], rc_broadcast(0));
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(batch->normals.axis[axis], batch->count) =
            rc_select(none, (c->face_normal[axis] ^ back) - back, normal[axis]);
}

/* For the vector that is being added to the batch. */
static rc_ints find_lods(const rc_batch *batch, uint32_t used)
{
    const rc_prepared_scene *prepared = batch->prepared;
    const int i = batch->count;
    rc_texel_densities densities = {0};
    for (uint32_t left = used; left;) {
        const int32_t index = RC_INTS(batch->triangles, i)[__builtin_ctz(left)];
        const rc_mask same = rc_equal(RC_INTS(batch->triangles, i), rc_broadcast(index));
        const rc_texel_density own =
            rc_triangle_density(prepared, &prepared->geometry.mesh.triangles.items[index]);
        for (int axis = 0; axis < 3; axis++)
            densities.normal[axis] = rc_select(same, rc_broadcast(own.normal[axis]), densities.normal[axis]);
        densities.texels = rc_select(same, rc_broadcast(own.texels), densities.texels);
        left &= ~rc_mask_bits(same);
    }
    rc_ints mirror[3], position[3];
    for (int axis = 0; axis < 3; axis++) {
        mirror[axis] = rc_select(rc_mask_of(used), RC_INTS(batch->viewers.axis[axis], i), rc_broadcast(0));
        position[axis] =
            rc_select(rc_mask_of(used), RC_INTS(batch->positions.axis[axis], i), rc_broadcast(0));
    }
    return rc_lods_in_mirror(&batch->frame->cone, &densities, mirror, position);
}

static void set_color_inputs(rc_batch *batch, const rc_mirror_rays *hits, int first, uint32_t used,
                             const rc_barycentrics *at)
{
    const rc_prepared_scene *prepared = batch->prepared;
    const rc_triangle *triangles = prepared->geometry.mesh.triangles.items;
    rc_color_inputs inputs = {0};
    for (uint32_t left = used; left;) {
        const uint32_t index = hits->triangles[first + __builtin_ctz(left)];
        const rc_mask same = rc_equal(RC_INTS(hits->triangles, first), rc_broadcast((int32_t)index));
        const rc_color_inputs own = rc_color_inputs_at(prepared, batch->material, &triangles[index], at);
        inputs.uvs.u = (rc_uints)rc_select(same, (rc_ints)own.uvs.u, (rc_ints)inputs.uvs.u);
        inputs.uvs.v = (rc_uints)rc_select(same, (rc_ints)own.uvs.v, (rc_ints)inputs.uvs.v);
        inputs.vertex_colors =
            (rc_uints)rc_select(same, (rc_ints)own.vertex_colors, (rc_ints)inputs.vertex_colors);
        left &= ~rc_mask_bits(same);
    }
    if (batch->material->textures->mipmapped)
        inputs.lods = find_lods(batch, used);
    rc_batch_set_color_inputs(batch, batch->count, &inputs);
}

RC_INLINE void add_vector(rc_batch *batch, const rc_mirror_rays *hits, int first, uint32_t used)
{
    const rc_prepared_scene *prepared = batch->prepared;
    corners c = {0};
    for (uint32_t left = used; left;) {
        const uint32_t index = hits->triangles[first + __builtin_ctz(left)];
        const rc_mask same = rc_equal(RC_INTS(hits->triangles, first), rc_broadcast((int32_t)index));
        fill_corners(prepared, &prepared->geometry.mesh.triangles.items[index], same, &c);
        left &= ~rc_mask_bits(same);
    }
    rc_ints back;
    rc_barycentrics at = estimate(&c, hits, first, &back);
    for (uint32_t left = at.uncertain & used; left; left &= left - 1) {
        const rc_surface_point exact = exact_point(&prepared->bvh, hits, first + __builtin_ctz(left));
        const rc_mask lane = rc_mask_of(left & -left);
        at.second = rc_select(lane, rc_broadcast((int32_t)exact.second), at.second);
        at.third = rc_select(lane, rc_broadcast((int32_t)exact.third), at.third);
        back = rc_select(lane, rc_broadcast(exact.front ? 0 : -1), back);
    }
    const int i = batch->count;
    for (int axis = 0; axis < 3; axis++) {
        RC_INTS(batch->positions.axis[axis], i) = rc_interpolate_each(
            &at, c.positions[FIRST][axis], c.positions[TO_SECOND][axis], c.positions[TO_THIRD][axis]);
        RC_INTS(batch->face_normals.axis[axis], i) = c.face_normal[axis];
        RC_INTS(batch->viewers.axis[axis], i) = RC_INTS(hits->from[axis], first);
    }
    set_normals(batch, &c, &at, back);
    RC_INTS(batch->triangles, i) = RC_INTS(hits->triangles, first);
    RC_INTS(batch->offsets, i) = RC_INTS(hits->paths, first);
    if (!batch->material->one_color)
        set_color_inputs(batch, hits, first, used, &at);
}

void RC_WITH_ISA(rc_add_mirrored_hits)(rc_batch *batch, const rc_mirror_rays *hits, int first, int count)
{
    for (int done = 0; done < count; done += RC_LANES) {
        add_vector(batch, hits, first + done, rc_first_lanes(count - done));
        batch->count += RC_MIN(count - done, RC_LANES);
        if (rc_per_pixel_is_full(batch->count))
            RC_WITH_ISA(rc_per_pixel_flush)(batch);
    }
}
