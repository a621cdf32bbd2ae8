/* surface.c in SIMD. The barycentric coordinates are estimated in doubles, with a bound on their error. A
 * pixel at which the bound allows two answers falls back to the scalar code. */
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"

#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"
#include "core/engine/triangles/shading/per_pixel/secondary_rays.h"
#include "core/engine/triangles/triangle_setup.h"

typedef struct edge_functions {
    double value[3], across[3], down[3], error;
} edge_functions;

typedef struct barycentrics {
    rc_ints second, third;
    uint32_t uncertain;
} barycentrics;

RC_INLINE edge_functions edge_functions_over(const rc_pinhole_camera *camera, const rc_triangle_setup *setup,
                                             rc_rect area)
{
    const rc_ivec ray = rc_primary_ray(camera, area.left, area.top);
    const double pixel = (double)((int64_t)2 << camera->spread);
    edge_functions edges;
    double magnitude = 1;
    for (int i = 0; i < 3; i++) {
        edges.value[i] = rc_wide_to_double(rc_ivec_wide_dot(setup->edges[i], ray));
        edges.across[i] = (double)setup->edges[i].x * pixel;
        edges.down[i] = (double)setup->edges[i].y * -pixel;
        magnitude += fabs(edges.value[i]) +
                     (fabs(edges.across[i]) + fabs(edges.down[i])) * RC_MAX(RC_TILE_WIDTH, RC_TILE_HEIGHT);
    }
    edges.error = magnitude * 0x1p-49;
    return edges;
}

RC_INLINE barycentrics barycentrics_at(const edge_functions *edges, rc_ints x, rc_ints y)
{
    const rc_doubles zero = {0};
    rc_doubles found[2][2], errors[2];
    for (int half = 0; half < 2; half++) {
        const rc_doubles across = rc_to_doubles(x, half), down = rc_to_doubles(y, half);
        rc_doubles each[3];
        for (int i = 0; i < 3; i++)
            each[i] =
                rc_doubles_max(edges->value[i] + across * edges->across[i] + down * edges->down[i], zero);
        const rc_doubles scale =
            (1 << RC_BARYCENTRIC_BITS) / rc_doubles_max(each[0] + each[1] + each[2], 4 * edges->error - zero);
        found[0][half] = each[1] * scale;
        found[1][half] = each[2] * scale;
        errors[half] = edges->error * scale;
    }
    rc_ints least[2], apart = {0};
    for (int i = 0; i < 2; i++) {
        least[i] = rc_truncate_doubles(found[i][0] - errors[0], found[i][1] - errors[1]);
        apart |= rc_truncate_doubles(found[i][0] + errors[0], found[i][1] + errors[1]) - least[i];
    }
    const rc_mask uncertain = rc_greater(apart, rc_broadcast(0));
    return (barycentrics){rc_select(uncertain, rc_broadcast(0), least[0]),
                          rc_select(uncertain, rc_broadcast(0), least[1]), rc_mask_bits(uncertain)};
}

/* The low 32 bits of the scalar interpolate(), for differences that fit 32 bits. */
RC_INLINE rc_uints interpolate(const barycentrics *at, int64_t first, int64_t to_second, int64_t to_third)
{
    const rc_ints a = rc_broadcast((int32_t)to_second), b = rc_broadcast((int32_t)to_third);
    const int64_t start = (int64_t)((uint64_t)first << RC_BARYCENTRIC_BITS | 1u << (RC_BARYCENTRIC_BITS - 1));
    const rc_ulongs even =
        (rc_ulongs)(rc_multiply_even(a, at->second) + rc_multiply_even(b, at->third)) + (uint64_t)start;
    const rc_ulongs odd = (rc_ulongs)(rc_multiply_even(a, (rc_ints)((rc_ulongs)at->second >> 32)) +
                                      rc_multiply_even(b, (rc_ints)((rc_ulongs)at->third >> 32))) +
                          (uint64_t)start;
    return (rc_uints)((even >> RC_BARYCENTRIC_BITS & UINT32_MAX) |
                      (odd << (32 - RC_BARYCENTRIC_BITS) & ~(uint64_t)UINT32_MAX));
}

/* For differences of any size: their top bits need no rounding. */
RC_INLINE rc_uints interpolate_wide(const barycentrics *at, int64_t first, int64_t second, int64_t third)
{
    const int64_t a = second - first, b = third - first, low = (1 << RC_BARYCENTRIC_BITS) - 1;
    return interpolate(at, first, a & low, b & low) +
           (rc_uints)at->second * (uint32_t)(a >> RC_BARYCENTRIC_BITS) +
           (rc_uints)at->third * (uint32_t)(b >> RC_BARYCENTRIC_BITS);
}

static rc_uints texture_colors(const rc_prepared_scene *prepared, const rc_material_instance *instance,
                               const rc_triangle *triangle, const barycentrics *at)
{
    const uint32_t *corners = triangle->uvs;
    if (corners[0] == RC_NO_INDEX)
        return rc_texture_color(instance, 0, 0) + (rc_uints){0};
    const rc_fixed_uv a = prepared->uvs[corners[0]], b = prepared->uvs[corners[1]],
                      c = prepared->uvs[corners[2]];
    const rc_uints u = interpolate_wide(at, a.u, b.u, c.u), v = interpolate_wide(at, a.v, b.v, c.v);
    const rc_material_instance own = *instance;
    rc_color colors[RC_LANES];
    for (int i = 0; i < RC_LANES; i++)
        colors[i] = rc_texture_color(&own, u[i], v[i]);
    return RC_UINTS(colors, 0);
}

static rc_uints base_colors(const rc_prepared_scene *prepared, const rc_material_instance *instance,
                            const rc_triangle *triangle, const barycentrics *at)
{
    rc_uints colors = {0};
    if (instance->material.texture)
        colors = texture_colors(prepared, instance, triangle, at);
    for (int channel = 0; !instance->material.texture && channel < 3; channel++) {
        int64_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                rc_color_channel(prepared->geometry.mesh.colors.items[triangle->positions[i]], channel);
        colors |= interpolate(at, corners[0], corners[1] - corners[0], corners[2] - corners[0])
                  << 8 * channel;
    }
    return rc_colors_quantize(colors, prepared->options.base_bits);
}

static void cast_shadows(rc_batch *batch, int first)
{
    rc_shading_point points[RC_PACKET_SIZE];
    const rc_triangle *triangles[RC_PACKET_SIZE] = {0};
    uint32_t active = 0;
    for (int lane = 0, i = first; lane < RC_PACKET_SIZE && i < batch->count; lane++, i++) {
        const int offset = batch->offsets[i];
        if (offset == RC_TILE_PIXELS)
            continue;
        const uint32_t triangle =
            batch->visibility->triangles[rc_visibility_index(offset, offset >> RC_TILE_WIDTH_BITS)];
        triangles[lane] = &batch->prepared->geometry.mesh.triangles.items[triangle];
        points[lane] = (rc_shading_point){
            {batch->positions.axis[0][i], batch->positions.axis[1][i], batch->positions.axis[2][i]},
            {batch->normals.axis[0][i], batch->normals.axis[1][i], batch->normals.axis[2][i]},
            0,
            UINT32_MAX};
        active |= 1u << lane;
    }
    rc_cast_shadows(batch->prepared, batch->frame, points, triangles, active);
    for (; active; active &= active - 1)
        batch->light_masks[first + __builtin_ctz(active)] = points[__builtin_ctz(active)].light_mask;
}

void RC_WITH_ISA(rc_per_pixel_add)(rc_batch *batch, const rc_fragments *fragments)
{
    const rc_prepared_scene *prepared = batch->prepared;
    const rc_triangle *triangle = fragments->triangle;
    const rc_compiled_material *material = batch->material;
    rc_ivec corners[3];
    rc_triangle_setup setup;
    rc_tiles_corners(&batch->frame->tiles, triangle, corners);
    rc_set_up_triangle(&batch->frame->camera, corners, &setup);
    const edge_functions edges = edge_functions_over(&batch->frame->camera, &setup, fragments->area);
    const rc_normal_plane normals = rc_normal_plane_of(prepared, triangle, setup.front);
    const rc_ivec first = rc_ivec_load(prepared->points[triangle->positions[0]]),
                  to_second = rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[1]]), first),
                  to_third = rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[2]]), first);
    const int left = fragments->area.left - batch->tile.left, top = fragments->area.top - batch->tile.top;

    for (int done = 0; done < fragments->count; done += RC_LANES) {
        const rc_ints pixels = *(const rc_ints *)&fragments->pixels[done];
        const rc_ints x = RC_VISIBILITY_X(pixels), y = RC_VISIBILITY_Y(pixels);
        const barycentrics at = barycentrics_at(&edges, x - left, y - top);
        const int i = batch->count;
        rc_ints any_normal = {0};
        for (int axis = 0; axis < 3; axis++) {
            RC_UINTS(batch->positions.axis[axis], i) =
                interpolate(&at, first.axis[axis], to_second.axis[axis], to_third.axis[axis]);
            any_normal |= RC_INTS(batch->normals.axis[axis], i) =
                (int32_t)normals.first.axis[axis] +
                (int32_t)normals.to_second.axis[axis] *
                    (at.second >> (RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS)) +
                (int32_t)normals.to_third.axis[axis] *
                    (at.third >> (RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS));
        }
        RC_INTS(batch->offsets, i) = y * RC_TILE_WIDTH + x;
        RC_INTS(batch->light_masks, i) = rc_broadcast(-1);
        RC_INTS(batch->bases, i) = rc_broadcast((int32_t)material->base);
        if (!material->one_color)
            RC_UINTS(batch->bases, i) = base_colors(prepared, material->instance, triangle, &at);

        const uint32_t used = rc_first_lanes(fragments->count - done);
        const uint32_t uncertain =
            (at.uncertain | rc_mask_bits(rc_equal(any_normal, rc_broadcast(0)))) & used;
        if (uncertain)
            RC_WITH_ISA(rc_batch_fall_back)(batch, i, uncertain);
        batch->count += RC_MIN(fragments->count - done, RC_LANES);
        if (batch->count >= RC_FULL_BATCH)
            RC_WITH_ISA(rc_per_pixel_flush)(batch);
    }
}

void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch)
{
    const int count = batch->count;
    /* The last vector's spare lanes must be in range too. */
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(batch->positions.axis[axis], count) = RC_INTS(batch->normals.axis[axis], count) =
            rc_broadcast(0);
    RC_INTS(batch->bases, count) = RC_INTS(batch->light_masks, count) = rc_broadcast(0);
    for (int first = 0; batch->prepared->options.shadows && first < count; first += RC_PACKET_SIZE)
        cast_shadows(batch, first);
    if (batch->prepared->scene->shading)
        RC_WITH_ISA(rc_light_batch)(batch);
    rc_batch_scatter(batch, batch->bases);
}
