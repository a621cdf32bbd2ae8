#include "core/engine/triangles/compositing/composite.h"
#include "core/engine/triangles/compositing/sky_simd.h"
#include "core/engine/triangles/compositing/sprite_drawing.h"
#include "core/image/colors_simd.h"

#include <string.h>

/* A row is copied first, as a vector would read past it into another thread's tile. */
static void load_colors(const rc_image *target, rc_tile_buffer *buffer)
{
    const rc_rect tile = buffer->tile;
    const int width = tile.right - tile.left + 1;
    uint8_t row[3 * RC_TILE_WIDTH + sizeof(rc_uints)] = {0};
    for (int y = tile.top; y <= tile.bottom; y++) {
        memcpy(row, rc_image_at(target, tile.left, y), (size_t)width * 3);
        for (int x = 0; x < width; x += RC_LANES)
            *(rc_uints *)&buffer->colors[rc_tile_index(x, y)] = rc_load_triples(row + 3 * x);
    }
}

static void unwarp_depths(rc_parallel_view view, rc_tile_buffer *buffer)
{
    for (int i = 0; i < RC_TILE_PIXELS; i += RC_LANES) {
        rc_ints *depths = (rc_ints *)&buffer->depths[i];
        const rc_ints linear =
            view.offset - rc_quotients(rc_same_dividends(view.dividend), *depths >> RC_UNWARP_DROPPED_BITS);
        *depths = rc_select(rc_equal(*depths, rc_broadcast(RC_BACKGROUND_DEPTH)), *depths,
                            rc_clamp(linear, 0, RC_MAX_DEPTH));
    }
}

/* rc_fog_ramp_weight() */
RC_INLINE rc_ints fog_weights(const rc_fog_ramp *ramp, rc_ints depths)
{
    const rc_ints along = rc_clamp(depths - ramp->start, 0, ramp->length) >> ramp->shift;
    return rc_min((along * ramp->slope + (1 << 15)) >> 16, rc_broadcast(RC_WHOLE_FOG));
}

void RC_WITH_ISA(rc_composite_tile)(const rc_prepared_frame *frame, rc_tile_buffer *buffer,
                                    const rc_image *target)
{
    const rc_scene *scene = frame->posed->scene;
    const rc_rect tile = buffer->tile;
    const rc_fog_ramp fog = frame->fog;
    const int width = tile.right - tile.left + 1, bits = scene->color_bits;
    load_colors(target, buffer);
    if (frame->camera.is_parallel)
        unwarp_depths(frame->camera.parallel, buffer);
    rc_draw_sprites(scene->cpu, &frame->sprites, buffer);
    rc_fixed_plane rays[3];
    rc_sky_rays(&frame->rays, tile, rays);
    for (int y = 0; y <= tile.bottom - tile.top; y++) {
        uint8_t *out = rc_image_at(target, tile.left, tile.top + y);
        for (int x = 0; x < width; x += RC_LANES) {
            const rc_ints depths = *(rc_ints *)&buffer->depths[rc_tile_index(x, y)];
            rc_uints colors = *(rc_uints *)&buffer->colors[rc_tile_index(x, y)];
            const rc_mask background = rc_equal(depths, rc_broadcast(RC_BACKGROUND_DEPTH));
            if (target->coverage)
                rc_pixels_store(rc_coverage_at(target, tile.left + x, tile.top + y),
                                (rc_uints)rc_select(background, rc_broadcast(0), rc_broadcast(1)),
                                RC_MIN(width - x, RC_LANES), 1);
            if (fog.slope) {
                const rc_uints weights =
                    (rc_uints)rc_select(background, rc_broadcast(0), fog_weights(&fog, depths));
                colors = RC_FOGGED(colors, fog.color, weights);
            }
            if (scene->sky && rc_mask_bits(background)) {
                rc_ints ray[3];
                for (int i = 0; i < 3; i++)
                    ray[i] = rc_plane_at_lanes(rays[i], rc_lane_numbers() + x, rc_broadcast(y));
                colors = (rc_uints)rc_select(background, (rc_ints)rc_sky_colors(&frame->posed->sky, ray),
                                             (rc_ints)colors);
            }
            rc_pixels_store(out + 3 * x, rc_colors_quantize(colors, bits), RC_MIN(width - x, RC_LANES), 3);
        }
    }
}
