#include "core/engine/triangles/shading/shade.h"

#include "core/engine/triangles/shading/panel.h"
#include "core/engine/triangles/shading/paths.h"

/* In camera space, step for step as the trace core shades. */
static rc_color core_color(const rc_stage *stage, const rc_stage_frame *frame, const rc_look *look,
                           const rc_facet *facet, rc_ivec ray)
{
    const rc_direction normal = rc_direction_of(rc_facet_normal(facet));
    const rc_ivec point = rc_lens_point(&frame->lens, ray, rc_facet_hit(facet, ray));
    uint64_t levels[3] = {look->response.ambient, look->response.ambient, look->response.ambient};
    for (int i = 0; i < stage->scene->light_count; i++) {
        const uint32_t cosine =
            rc_lambert(normal, rc_direction_of(rc_ivec_sub(frame->lights_seen[i], point)));
        for (int channel = 0; channel < 3; channel++)
            levels[channel] += rc_diffuse_level(look->response.gains[i].diffuse[channel], cosine);
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= rc_lit_channel(rc_color_channel(look->base, channel), levels[channel]) << 8 * channel;
    return color;
}

static bool find_panel(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                       const rc_facet *facet, rc_pixel within, rc_chip *out)
{
    const int x = within.x & -RC_PANEL_SIDE, y = within.y & -RC_PANEL_SIDE;
    rc_post posts[4];
    for (int i = 0; i < 4; i++)
        rc_post_at(stage, frame, triangle, facet, x + i % 2 * RC_PANEL_SIDE, y + i / 2 * RC_PANEL_SIDE,
                   &posts[i]);
    return rc_panel_from((const rc_post *[]){posts, posts + 1, posts + 2, posts + 3},
                         stage->scene->light_count, x, y, out);
}

void rc_shade_pixels(const rc_stage *stage, const rc_stage_frame *frame, const rc_triangle *triangle,
                     const rc_pixel pixels[], int count, rc_color colors[])
{
    const rc_look *look = &stage->looks[triangle->material_instance];
    const bool as_core = look->as_core && triangle->normals[0] == RC_NO_INDEX;
    rc_ivec corners[3];
    rc_facet facet;
    rc_tiles_corners(&frame->tiles, triangle, corners);
    rc_facet_from(&frame->lens, corners, &facet);
    rc_chip chip;
    if (look->chip.allowed && !as_core &&
        (rc_has_panels(frame, triangle->positions)
             ? find_panel(stage, frame, triangle, &facet, pixels[0], &chip)
             : rc_chip_from(stage, frame, triangle, triangle->positions, triangle->normals, &chip))) {
        for (int i = 0; i < count; i++)
            colors[i] = rc_chip_color(&chip, look, stage->scene->light_count, pixels[i].x, pixels[i].y);
        return;
    }
    rc_place places[RC_PACKET];
    for (int i = 0; i < count; i++) {
        const rc_ivec ray = rc_lens_ray(&frame->lens, pixels[i].x, pixels[i].y);
        rc_wide weights[3];
        for (int corner = 0; corner < 3; corner++)
            weights[corner] = rc_ivec_wide_dot(facet.edges[corner], ray);
        if (as_core)
            colors[i] = core_color(stage, frame, look, &facet, ray);
        else
            places[i] = rc_place_from(triangle, weights, facet.front);
    }
    if (!as_core)
        rc_follow_paths(stage, frame, places, count, colors);
}

void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile, const rc_canvas *canvas,
                   const rc_image *target)
{
    for (int y = tile.top; y <= tile.bottom; y++)
        for (int x = tile.left, count; x <= tile.right; x += count) {
            const uint32_t triangle = canvas ? canvas->triangles[rc_canvas_index(x, y)] : RC_NO_INDEX;
            rc_pixel run[RC_PACKET] = {{x, y}};
            rc_color colors[RC_PACKET] = {stage->scene->background};
            for (count = 1;
                 triangle != RC_NO_INDEX && x + count <= tile.right && (x + count) % RC_PANEL_SIDE != 0 &&
                 canvas->triangles[rc_canvas_index(x + count, y)] == triangle;
                 count++)
                run[count] = (rc_pixel){x + count, y};
            if (triangle != RC_NO_INDEX)
                rc_shade_pixels(stage, frame, &stage->geometry.mesh.triangles.items[triangle], run, count,
                                colors);
            for (int i = 0; i < count; i++)
                rc_pixel_store(rc_image_at(target, x + i, y), rc_color_mapped(stage->final_cut, colors[i]),
                               3);
        }
}
