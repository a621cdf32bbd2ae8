#include "core/engine/solid/shade.h"

#include "core/engine/solid/facet.h"
#include "core/engine/solid/ramp.h"
#include "core/engine/solid/surface.h"

#include <string.h>

enum { REMEMBERED = 256, HASH_BITS = 12 };

typedef enum method {
    UNLIT,      /* one colour */
    AS_CORE,    /* flat and diffuse, as the trace core shades */
    BY_RAMP,    /* lit together with others, from a ramp */
    BY_WEIGHTS, /* the same, from each pixel's own weights */
    ONE_BY_ONE, /* mirrors, and what is not lit */
} method;

/* What a triangle's pixels have in common. Neighbouring rows show the same triangles, so these are kept. */
typedef struct visible {
    uint32_t triangle;
    method method;
    const rc_look *look;
    rc_color base;
    rc_direction normal;
    union {
        rc_facet facet;
        rc_ramp ramp;
    };
} visible;

typedef struct shader {
    const rc_stage *stage;
    const rc_stage_frame *frame;
    const rc_image *target;
    bool has_depths;
    visible remembered[REMEMBERED]; /* a ring */
    uint8_t newest, by_hash[1 << HASH_BITS];
    /* Spots of one look that wait to be lit, and where their colours go. */
    const rc_look *look;
    rc_spots spots;
    uint32_t offsets[RC_SPOT_ROOM]; /* in the target's bytes */
} shader;

static void describe(const shader *s, uint32_t index, visible *out)
{
    const rc_stage *stage = s->stage;
    const rc_triangle *triangle = &stage->geometry.mesh.triangles.items[index];
    const rc_look *look = out->look = &stage->looks[triangle->finish];
    out->triangle = index;
    out->base = rc_color_mapped(stage->base_cut, look->finish->material.color);
    if (!stage->scene->shading || look->reflect > 0)
        out->method = look->one_color && look->reflect == 0 ? UNLIT : ONE_BY_ONE;
    else if (look->as_core && s->has_depths && triangle->normals[0] == RC_NO_INDEX)
        out->method = AS_CORE;
    else if (look->one_color && !stage->rules.shadows && rc_ramp_from(stage, s->frame, triangle, &out->ramp))
        out->method = BY_RAMP;
    else
        out->method = BY_WEIGHTS;
    if (out->method == UNLIT || out->method == BY_RAMP)
        return;
    rc_ivec corners[3];
    rc_tiles_corners(&s->frame->tiles, triangle, corners);
    rc_facet_from(&s->frame->lens, corners, &out->facet);
    out->normal = rc_direction_of(rc_facet_normal(&out->facet));
}

static inline void store(const rc_stage *stage, uint8_t *pixel, rc_color color)
{
    rc_pixel_store(pixel, stage->scene->color_bits < 8 ? rc_color_mapped(stage->final_cut, color) : color, 3);
}

static void light_waiting_spots(shader *s)
{
    if (s->spots.count == 0)
        return;
    rc_color colors[RC_SPOT_ROOM];
    const rc_stage *stage = s->stage;
    const int count = s->spots.count;
    uint8_t *restrict pixels = s->target->pixels;
    /* Whole vectors are quicker than the few spots that would be left over. */
    while (s->spots.count % RC_LANES)
        rc_spots_add(&s->spots, (rc_spot){0});
    rc_light_spots(
        &(rc_lighting){&s->look->response, s->frame->lamps, stage->scene->light_count, s->frame->eye},
        &s->spots, colors);
    for (int i = 0; stage->scene->color_bits < 8 && i < count; i++)
        colors[i] = rc_color_mapped(stage->final_cut, colors[i]);
    for (int i = 0; i < count; i++)
        memcpy(pixels + s->offsets[i], &colors[i], 3);
    s->spots.count = 0;
}

/* In camera space, step for step as the trace core shades. */
static inline rc_color core_color(const shader *s, const visible *seen, rc_ivec point)
{
    const rc_response *response = &seen->look->response;
    uint64_t red = response->ambient, green = red, blue = red;
    for (int i = 0; i < s->stage->scene->light_count; i++) {
        const uint32_t cosine =
            rc_lambert(seen->normal, rc_direction_of(rc_ivec_sub(s->frame->lights_seen[i], point)));
        red += rc_diffuse_level(response->gains[i].diffuse[0], cosine);
        green += rc_diffuse_level(response->gains[i].diffuse[1], cosine);
        blue += rc_diffuse_level(response->gains[i].diffuse[2], cosine);
    }
    return RC_RGB(rc_lit_channel(rc_color_channel(seen->base, 0), red),
                  rc_lit_channel(rc_color_channel(seen->base, 1), green),
                  rc_lit_channel(rc_color_channel(seen->base, 2), blue));
}

static void shade_by_weights(shader *s, const visible *seen, rc_ivec ray, uint8_t *pixel)
{
    rc_wide weights[3];
    for (int i = 0; i < 3; i++)
        weights[i] = rc_ivec_wide_dot(seen->facet.edges[i], ray);
    if (seen->method == ONE_BY_ONE) {
        store(s->stage, pixel, rc_surface_color(s->stage, s->frame, seen->triangle, weights));
        return;
    }
    s->offsets[s->spots.count] = (uint32_t)(pixel - s->target->pixels);
    rc_spots_add(&s->spots, rc_surface_spot(s->stage, s->frame, seen->triangle, weights));
    if (s->spots.count >= RC_MAX_SPOTS)
        light_waiting_spots(s);
}

RC_INLINE const visible *recall(shader *s, uint32_t triangle)
{
    uint8_t *slot = &s->by_hash[triangle * 2654435761u >> (32 - HASH_BITS)];
    if (s->remembered[*slot].triangle != triangle)
        describe(s, triangle, &s->remembered[ *slot = ++s->newest]);
    return &s->remembered[*slot];
}

/* The pixels of row y from x up to `end`, which show one triangle. `depths` starts at x. */
RC_INLINE void shade_run(shader *s, const visible *seen, const uint32_t *depths, int x, int end, int y)
{
    if (!s->look || s->look != seen->look) {
        light_waiting_spots(s);
        s->look = seen->look;
    }
    uint8_t *pixel = rc_image_at(s->target, x, y);
    for (; seen->method == BY_RAMP && x < end; x += RC_LANES, pixel += 3 * RC_LANES) {
        rc_ramp_write(&seen->ramp, seen->base, x, y, &s->spots);
        *(rc_lanes *)&s->offsets[s->spots.count] = 3 * RC_LANE_NUMBERS + (int32_t)(pixel - s->target->pixels);
        s->spots.count += RC_MIN(end - x, RC_LANES);
        if (s->spots.count >= RC_MAX_SPOTS)
            light_waiting_spots(s);
    }
    for (int i = 0; i < end - x; i++, pixel += 3) {
        const rc_ivec ray = rc_lens_ray(&s->frame->lens, x + i, y);
        if (seen->method == UNLIT)
            store(s->stage, pixel, seen->base);
        else if (seen->method == AS_CORE && depths)
            store(s->stage, pixel, core_color(s, seen, rc_lens_point(&s->frame->lens, ray, depths[i])));
        else
            shade_by_weights(s, seen, ray, pixel);
    }
}

RC_INLINE void shade_row(shader *s, const uint32_t *triangles, const uint32_t *depths, rc_rect tile, int y)
{
    /* Runs are found first and without branches, as their lengths cannot be predicted. */
    const int width = tile.right - tile.left + 1;
    uint8_t starts[RC_TILE_WIDTH + 1] = {0};
    size_t runs = 1;
#pragma GCC unroll 4
    for (int x = 1; x < width; x++) {
        starts[runs] = (uint8_t)x;
        runs += triangles[x] != triangles[x - 1];
    }
    starts[runs] = (uint8_t)width;
    for (size_t run = 0; run < runs; run++) {
        const int x = starts[run];
        if (triangles[x] != RC_NO_INDEX)
            shade_run(s, recall(s, triangles[x]), depths ? depths + x : NULL, tile.left + x,
                      tile.left + starts[run + 1], y);
    }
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

RC_VECTORIZED
void rc_shade_tile(const rc_stage *stage, const rc_stage_frame *frame, rc_rect tile, const rc_tile_view *view,
                   const rc_image *target)
{
    fill(tile, rc_color_mapped(stage->final_cut, stage->scene->background), target);
    if (!view->triangles)
        return;
    shader s; /* mostly buffers, too large to clear for each tile */
    s.stage = stage;
    s.frame = frame;
    s.target = target;
    s.has_depths = view->depths != NULL;
    s.look = NULL;
    s.spots.count = 0;
    s.newest = 0;
    s.remembered[0].triangle = RC_NO_INDEX;
    memset(s.by_hash, 0, sizeof s.by_hash);
    for (int y = tile.top, row = 0; y <= tile.bottom; y++, row += view->pitch)
        shade_row(&s, view->triangles + row, view->depths ? view->depths + row : NULL, tile, y);
    light_waiting_spots(&s);
}
