#include "core/engine/triangles/shading/shade.h"

#include "core/engine/triangles/shading/flat/flat.h"
#include "core/engine/triangles/shading/per_block/per_block.h"
#include "core/engine/triangles/shading/rays/secondary_rays.h"
#include "core/engine/triangles/texturing/lod.h"

static bool find_block_varyings(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                                const rc_triangle *triangle, const rc_triangle_setup *setup,
                                rc_shaded_pixel within, rc_varyings *out)
{
    const int x = within.x & -RC_BLOCK_SIDE, y = within.y & -RC_BLOCK_SIDE;
    rc_block_corner corners[4];
    for (int i = 0; i < 4; i++)
        rc_block_corner_at(prepared, frame, triangle, setup, x + i % 2 * RC_BLOCK_SIDE,
                           y + i / 2 * RC_BLOCK_SIDE, &corners[i]);
    return rc_varyings_from_block((const rc_block_corner *[]){corners, corners + 1, corners + 2, corners + 3},
                                  prepared->scene->light_count, x, y, out);
}

void rc_shade_pixels(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                     const rc_triangle *triangle, const rc_shaded_pixel pixels[], int count,
                     rc_color colors[])
{
    const rc_compiled_material *material = &prepared->materials[triangle->material_instance];
    const bool like_hdl_core = material->like_hdl_core && triangle->normals[0] == RC_NO_INDEX;
    rc_ivec corners[3];
    rc_triangle_setup setup;
    rc_tiles_corners(&frame->tiles, triangle, corners);
    rc_set_up_triangle(&frame->camera, corners, &setup);
    rc_varyings varyings;
    if (material->per_vertex.allowed && !like_hdl_core &&
        (rc_needs_blocks(frame, triangle->positions)
             ? find_block_varyings(prepared, frame, triangle, &setup, pixels[0], &varyings)
             : rc_varyings_from_vertices(prepared, frame, triangle, triangle->positions, triangle->normals,
                                         &varyings))) {
        for (int i = 0; i < count; i++)
            colors[i] = rc_varyings_color(&varyings, material, prepared->scene->light_count, pixels[i].x,
                                          pixels[i].y);
        return;
    }
    const rc_texture_sampler *mipmapped = material->textures->mipmapped;
    rc_lod_planes lod_planes;
    if (mipmapped)
        rc_find_lod_planes(&frame->camera, corners, &setup, rc_triangle_uvs_of(prepared->uvs, triangle),
                           mipmapped, &lod_planes);
    for (int i = 0; i < count; i++) {
        const rc_ivec ray = rc_primary_ray(&frame->camera, pixels[i].x, pixels[i].y);
        if (like_hdl_core) {
            colors[i] = rc_flat_color(prepared, frame, material, &setup, ray);
            continue;
        }
        rc_int128 edge_values[3];
        for (int corner = 0; corner < 3; corner++)
            edge_values[corner] = rc_ivec_wide_dot(setup.edges[corner], ray);
        rc_surface_point point = rc_surface_point_from(triangle, edge_values, setup.front);
        if (mipmapped)
            point.lod = rc_lod_at(&lod_planes, &point);
        colors[i] = rc_shade_surface_point(prepared, frame, &point, frame->eye, prepared->options.bounces);
    }
}

void rc_shade_tile(const rc_prepared_scene *prepared, const rc_prepared_frame *frame, rc_rect tile,
                   const rc_visibility_buffer *visibility, const rc_image *target)
{
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left, count; x <= tile.right; x += count) {
            const uint32_t triangle =
                visibility ? visibility->triangles[rc_visibility_index(x, y)] : RC_NO_INDEX;
            rc_shaded_pixel run[RC_BLOCK_SIDE] = {{x, y}};
            rc_color colors[RC_BLOCK_SIDE] = {prepared->scene->background};
            for (count = 1;
                 triangle != RC_NO_INDEX && x + count <= tile.right && (x + count) % RC_BLOCK_SIDE != 0 &&
                 visibility->triangles[rc_visibility_index(x + count, y)] == triangle;
                 count++)
                run[count] = (rc_shaded_pixel){x + count, y};
            if (triangle != RC_NO_INDEX)
                rc_shade_pixels(prepared, frame, &prepared->geometry.mesh.triangles.items[triangle], run,
                                count, colors);
            for (int i = 0; i < count; i++)
                rc_pixel_store(rc_image_at(target, x + i, y),
                               rc_color_mapped(prepared->quantize_output, colors[i]), 3);
        }
}
