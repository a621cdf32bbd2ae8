/* surface.c in SIMD. */
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"

#include "core/engine/triangles/shading/per_pixel/colors_simd.h"
#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"
#include "core/engine/triangles/shading/per_pixel/secondary_rays.h"
#include "core/engine/triangles/texturing/lod_simd.h"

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
            .light_mask = UINT32_MAX};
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
    const rc_edge_planes edges = rc_edge_planes_over(&batch->frame->camera, &setup, fragments->area);
    const rc_normal_plane normals = rc_normal_plane_of(prepared, triangle, setup.front);
    const rc_ivec first = rc_ivec_load(prepared->points[triangle->positions[0]]),
                  to_second = rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[1]]), first),
                  to_third = rc_ivec_sub(rc_ivec_load(prepared->points[triangle->positions[2]]), first);
    const int left = fragments->area.left - batch->tile.left, top = fragments->area.top - batch->tile.top;
    const rc_texture_sampler *mipmapped = material->textures->mipmapped;
    rc_lod_planes lod_planes;
    if (mipmapped)
        rc_find_lod_planes(&batch->frame->camera, corners, &setup,
                           rc_triangle_uvs_of(prepared->uvs, triangle), mipmapped, &lod_planes);

    for (int done = 0; done < fragments->count; done += RC_LANES) {
        const rc_ints pixels = *(const rc_ints *)&fragments->pixels[done];
        const rc_ints x = RC_VISIBILITY_X(pixels), y = RC_VISIBILITY_Y(pixels);
        const rc_barycentrics at = rc_barycentrics_at(&edges, x - left, y - top);
        const int i = batch->count;
        rc_ints any_normal = {0};
        for (int axis = 0; axis < 3; axis++) {
            RC_UINTS(batch->positions.axis[axis], i) =
                rc_interpolate_lanes(&at, first.axis[axis], to_second.axis[axis], to_third.axis[axis]);
            any_normal |= RC_INTS(batch->normals.axis[axis], i) =
                (int32_t)normals.first.axis[axis] +
                (int32_t)normals.to_second.axis[axis] *
                    (at.second >> (RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS)) +
                (int32_t)normals.to_third.axis[axis] *
                    (at.third >> (RC_BARYCENTRIC_BITS - RC_NORMAL_BARYCENTRIC_BITS));
        }
        RC_INTS(batch->offsets, i) = y * RC_TILE_WIDTH + x;
        RC_INTS(batch->light_masks, i) = rc_broadcast(-1);
        rc_color_lanes colors = {material->base + (rc_uints){0}, material->emission + (rc_uints){0}};
        if (!material->one_color)
            RC_WITH_ISA(rc_surface_color_lanes)
        (prepared, triangle, &at, mipmapped ? rc_lods_at(&lod_planes, &at) : rc_broadcast(0), &colors);
        RC_UINTS(batch->bases, i) = colors.bases;
        RC_UINTS(batch->emissions, i) = colors.emissions;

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
    for (int i = 0; batch->material->emission && i < count; i += RC_LANES)
        RC_UINTS(batch->bases, i) = rc_colors_sum(RC_UINTS(batch->bases, i), RC_UINTS(batch->emissions, i));
    rc_batch_scatter(batch, batch->bases);
}
