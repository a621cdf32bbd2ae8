#include "core/engine/solid/shade.h"

#include "core/engine/solid/facet.h"
#include "core/engine/solid/surface.h"

#include <string.h>

enum { REMEMBERED = 256 };

/* What a triangle's pixels have in common. Neighbouring rows show the same triangles, so these are kept. */
typedef struct visible {
    const rc_look *look;
    bool plain;
    rc_color base;
    rc_direction normal;
    rc_facet facet;
} visible;

static void describe(const rc_stage *stage, const rc_stage_frame *frame, uint32_t index, visible *out)
{
    const rc_triangle *triangle = &stage->geometry.mesh.triangles.items[index];
    rc_ivec corners[3];
    rc_tiles_corners(&frame->tiles, triangle, corners);
    rc_facet_from(&frame->lens, corners, &out->facet);
    out->look = &stage->looks[triangle->finish];
    out->plain = out->look->plain && (triangle->normals[0] == RC_NO_INDEX || !stage->scene->shading);
    out->base = rc_color_mapped(stage->base_cut, out->look->finish->material.color);
    out->normal = rc_direction_of(rc_facet_normal(&out->facet));
}

/* In camera space, step for step as the trace core shades. */
static inline rc_color plain_color(const rc_stage *stage, const rc_stage_frame *frame, const visible *seen,
                                   rc_ivec point)
{
    const rc_response *response = &seen->look->response;
    uint64_t red = response->ambient, green = red, blue = red;
    for (int i = 0; i < stage->scene->light_count; i++) {
        const uint32_t cosine =
            rc_lambert(seen->normal, rc_direction_of(rc_ivec_sub(frame->lights_seen[i], point)));
        red += rc_diffuse_level(response->gains[i].diffuse[0], cosine);
        green += rc_diffuse_level(response->gains[i].diffuse[1], cosine);
        blue += rc_diffuse_level(response->gains[i].diffuse[2], cosine);
    }
    return RC_RGB(rc_lit_channel(rc_color_channel(seen->base, 0), red, 0),
                  rc_lit_channel(rc_color_channel(seen->base, 1), green, 0),
                  rc_lit_channel(rc_color_channel(seen->base, 2), blue, 0));
}

static inline rc_color pixel_color(const rc_stage *stage, const rc_stage_frame *frame, const visible *seen,
                                   rc_sighting sighting, rc_ivec ray)
{
    if (seen->plain)
        return stage->scene->shading
                   ? plain_color(stage, frame, seen,
                                 rc_lens_point(&frame->lens, ray, (uint32_t)(sighting >> 32)))
                   : seen->base;
    rc_wide weights[3];
    for (int i = 0; i < 3; i++)
        weights[i] = rc_ivec_wide_dot(seen->facet.edges[i], ray);
    return rc_surface_color(stage, frame, (uint32_t)sighting, weights);
}

static void fill(rc_rect tile, rc_color color, const rc_image *target)
{
    uint8_t *first = rc_image_at(target, tile.left, tile.top);
    const int width = tile.right - tile.left + 1;
    for (int x = 0; x < width; x++)
        rc_pixel_store(first + 3 * x, color, 3);
    for (int y = tile.top + 1; y <= tile.bottom; y++)
        memcpy(rc_image_at(target, tile.left, y), first, 3 * (size_t)width);
}

void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile,
                   const rc_sighting *sightings, const rc_image *target)
{
    fill(tile, rc_color_mapped(stage->final_cut, stage->scene->background), target);
    visible remembered[REMEMBERED];
    uint32_t triangles[REMEMBERED];
    memset(triangles, 0xff, sizeof triangles);
    const bool cut = stage->scene->color_bits < 8;
    for (int y = tile.top; sightings && y <= tile.bottom; y++, sightings += RC_TILE_WIDTH) {
        uint8_t *restrict out = rc_image_at(target, tile.left, y);
        for (int x = 0; x <= tile.right - tile.left; x++) {
            if (sightings[x] == RC_NOTHING)
                continue;
            const uint32_t triangle = (uint32_t)sightings[x], slot = triangle * 2654435761u >> 24;
            if (triangles[slot] != triangle)
                describe(stage, frame, triangles[slot] = triangle, &remembered[slot]);
            const rc_color color = pixel_color(stage, frame, &remembered[slot], sightings[x],
                                               rc_lens_ray(&frame->lens, tile.left + x, y));
            rc_pixel_store(out + 3 * x, cut ? rc_color_mapped(stage->final_cut, color) : color, 3);
        }
    }
}
