#include "core/engine/triangles/compositing/sprite_drawing.h"

/* A texture coordinate has this many bits across the sprite. */
enum { COORDINATE_BITS = 20 };
/* A sprite counts as deeper by this factor, so that a wall in its own plane hides all of it. */
#define DEPTH_BIAS (1 + 0x1p-16)

static bool is_negative(rc_real_plane plane, rc_rect area)
{
    return plane.value + RC_MAX(plane.across, 0) * (area.right - area.left) +
               RC_MAX(plane.down, 0) * (area.bottom - area.top) <
           0;
}

/* `distance` is the depth times the divisor. */
static void set_up_depths(const rc_sprite_layer *layer, double distance, rc_sprite_setup *out)
{
    out->depth = rc_dividend_from(distance * layer->depths_per_unit * DEPTH_BIAS);
    out->farthest = layer->far > 0 ? (int32_t)fmin(distance / layer->far, INT32_MAX) : 0;
    out->nearest = layer->near > 0 ? (int32_t)fmin(distance / layer->near, INT32_MAX) : INT32_MAX;
    const rc_fog *fog = layer->fog;
    if (!fog)
        return;
    /* A steeper fog would not fit the dividend. */
    const double slope = RC_WHOLE_FOG / fmax(fog->end - fog->start, fmax(fog->end * 0x1p-18, RC_MIN_SCALE));
    out->fog = rc_dividend_from(distance * slope);
    out->fog_offset = (int32_t)(fog->start * slope);
    out->fog_color = fog->color;
}

/* False if the sprite surely misses the area. */
static bool set_up(const rc_sprite_layer *layer, const rc_placed_sprite *sprite, rc_sprite_setup *out)
{
    const rc_rect area = out->area;
    const double distance = fabs(sprite->ahead);
    const rc_real_plane toward =
        rc_plane_moved_to(rc_plane_sum(sprite->ahead < 0 ? -1 : 1, layer->ahead, 0, layer->ahead), area);
    /* Divided by `toward`, these run from 0 to 1 across the sprite and down it. */
    rc_real_plane coordinates[2] = {
        rc_plane_sum(distance / sprite->width, rc_plane_moved_to(layer->right, area),
                     -sprite->left / sprite->width, toward),
        rc_plane_sum(-distance / sprite->height, rc_plane_moved_to(layer->up, area),
                     sprite->top / sprite->height, toward)};
    double scale = rc_plane_fit(toward, area, 1 << RC_DIVISOR_BITS);
    for (int i = 0; i < 2; i++) {
        const int texels = i ? sprite->picture->height : sprite->picture->width;
        out->texel_shift[i] = COORDINATE_BITS - rc_bit_length((uint64_t)texels);
        const int steps = texels << out->texel_shift[i];
        /* Half a step more puts a pixel on the border of two texels in the second, whatever the rounding. */
        coordinates[i] = rc_plane_sum(steps, coordinates[i], 0.5, toward);
        if (is_negative(coordinates[i], area) ||
            is_negative(rc_plane_sum(steps, toward, -1, coordinates[i]), area))
            return false;
        scale = fmin(scale, rc_plane_fit(coordinates[i], area, RC_MAX_DIVIDEND));
    }
    out->divisor = rc_divisor_plane(toward, scale);
    for (int i = 0; i < 2; i++)
        out->texel[i] = rc_plane_fixed(coordinates[i], scale);
    set_up_depths(layer, distance * scale, out);
    return distance > 0;
}

void rc_fill_sprite(const rc_sprite_setup *setup, rc_tile_buffer *buffer)
{
    const rc_rect area = setup->area;
    const rc_texels *picture = setup->picture;
    for (int y = 0; y <= area.bottom - area.top; y++)
        for (int x = 0; x <= area.right - area.left; x++) {
            const int at = rc_tile_index(area.left + x, area.top + y);
            const int32_t divisor = rc_divisor_at(setup->divisor, x, y);
            if (divisor <= setup->farthest || divisor >= setup->nearest ||
                rc_quotient(setup->depth, divisor) >= buffer->depths[at])
                continue;
            const int column =
                          rc_quotient(rc_plane_at(setup->texel[0], x, y), divisor) >> setup->texel_shift[0],
                      row = rc_quotient(rc_plane_at(setup->texel[1], x, y), divisor) >> setup->texel_shift[1];
            if (column < 0 || column >= picture->width || row < 0 || row >= picture->height)
                continue;
            const int32_t texel = picture->colors[row * picture->width + column];
            if (texel == RC_NO_TEXEL)
                continue;
            const int32_t fog = rc_quotient(setup->fog, divisor) - setup->fog_offset;
            const uint32_t weight = (uint32_t)RC_CLAMP(fog, 0, RC_WHOLE_FOG);
            buffer->colors[at] = RC_FOGGED((rc_color)texel, setup->fog_color, weight);
            buffer->depths[at] = 0;
        }
}

void rc_draw_sprites(rc_cpu cpu, const rc_sprite_layer *layer, rc_tile_buffer *buffer)
{
    for (size_t i = 0; i < layer->list.count; i++) {
        const rc_placed_sprite *sprite = rc_sprite_by_distance(layer, i);
        const rc_rect area = rc_rect_overlap(sprite->bounds, buffer->tile);
        if (rc_rect_is_empty(area))
            continue;
        rc_sprite_setup setup = {.area = area, .picture = sprite->picture};
        if (set_up(layer, sprite, &setup))
            RC_VARIANT(cpu, rc_fill_sprite)(&setup, buffer);
    }
}
