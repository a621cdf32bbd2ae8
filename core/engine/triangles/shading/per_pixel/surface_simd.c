/* surface.c in SIMD. */
#include "core/engine/triangles/shading/per_pixel/surface_simd.h"

#include "core/engine/triangles/shading/per_pixel/lighting_simd.h"
#include "core/engine/triangles/shading/per_pixel/surface.h"
#include "core/engine/triangles/shading/rays/mirrors_simd.h"
#include "core/engine/triangles/shading/rays/shadows_simd.h"
#include "core/engine/triangles/texturing/lod_simd.h"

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
    const bool casts_rays = prepared->options.shadows || material->reflect > 0;
    const rc_ivec face_normal = casts_rays ? rc_flat_normal(prepared, triangle, true) : (rc_ivec){{0}};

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
        if (casts_rays) {
            RC_INTS(batch->triangles, i) = rc_broadcast((int32_t)fragments->primitive->triangle);
            for (int axis = 0; axis < 3; axis++)
                RC_INTS(batch->face_normals.axis[axis], i) = rc_broadcast((int32_t)face_normal.axis[axis]);
        }
        if (material->one_color) {
            rc_batch_set_colors(batch, NULL);
        } else {
            rc_color_inputs inputs = rc_color_inputs_at(prepared, material, triangle, &at);
            if (mipmapped)
                inputs.lods = rc_lods_at(&lod_planes, &at);
            rc_batch_set_colors(batch, &inputs);
        }

        const uint32_t used = rc_first_lanes(fragments->count - done);
        const uint32_t uncertain =
            (at.uncertain | rc_mask_bits(rc_equal(any_normal, rc_broadcast(0)))) & used;
        if (uncertain)
            RC_WITH_ISA(rc_batch_fall_back)(batch, i, uncertain);
        rc_per_pixel_advance(batch, fragments->count - done);
    }
}

void RC_WITH_ISA(rc_per_pixel_flush)(rc_batch *batch)
{
    const int count = batch->count;
    /* The last vector's spare lanes must be in range too. */
    for (int axis = 0; axis < 3; axis++)
        RC_INTS(batch->positions.axis[axis], count) = RC_INTS(batch->normals.axis[axis], count) =
            RC_INTS(batch->face_normals.axis[axis], count) = RC_INTS(batch->viewers.axis[axis], count) =
                rc_broadcast(0);
    RC_INTS(batch->bases, count) = RC_INTS(batch->triangles, count) = rc_broadcast(0);
    for (int i = 0; i < count; i += RC_LANES)
        RC_INTS(batch->light_masks, i) = rc_broadcast(-1);
    if (batch->prepared->options.shadows)
        RC_WITH_ISA(rc_cast_shadows)(batch);
    if (batch->prepared->scene->shading)
        RC_WITH_ISA(rc_light_batch)(batch);
    for (int i = 0; batch->material->emission && i < count; i += RC_LANES)
        RC_UINTS(batch->bases, i) = rc_colors_sum(RC_UINTS(batch->bases, i), RC_UINTS(batch->emissions, i));
    if (batch->material->reflect > 0 && batch->bounce < batch->prepared->options.bounces)
        RC_WITH_ISA(rc_reflect_batch)(batch);
    else
        rc_batch_scatter(batch, batch->bases);
}
