#include "core/engine/triangles/compositing/sprite_drawing.h"

/* A texture coordinate has this many bits across the sprite. */
enum { COORDINATE_BITS = 20 };
/* A sprite counts as deeper by this factor, so that a wall in its own plane hides all of it. */
#define DEPTH_BIAS (1 + 0x1p-16)
/* In a parallel view, by this much. */
enum { PARALLEL_DEPTH_BIAS = RC_MAX_DEPTH >> 17 };

static const rc_real_plane ONE = {1, 0, 0};

static bool is_negative(rc_real_plane plane, rc_rect area)
{
    return plane.value + RC_MAX(plane.across, 0) * (area.right - area.left) +
               RC_MAX(plane.down, 0) * (area.bottom - area.top) <
           0;
}

/* The fog's weight for one unit of depth. A steeper fog would not fit the dividend. */
static double fog_slope(const rc_fog *fog)
{
    return RC_WHOLE_FOG / fmax(fog->end - fog->start, fmax(fog->end * 0x1p-18, RC_MIN_SCALE));
}

/* Divided by `toward`, the coordinates run from 0 to 1 across the sprite and down it. This makes them count
 * fractions of texels, and lowers `scale` until they fit. False if the sprite surely misses the area. */
static bool count_texels(rc_real_plane coordinates[2], rc_real_plane toward, double *scale,
                         rc_sprite_setup *out)
{
    for (int i = 0; i < 2; i++) {
        const int texels = i ? out->picture->height : out->picture->width;
        out->texel_shift[i] = COORDINATE_BITS - rc_bit_length((uint64_t)texels);
        const int steps = texels << out->texel_shift[i];
        /* Half a step more puts a pixel on the border of two texels in the second, whatever the rounding. */
        coordinates[i] = rc_plane_sum(steps, coordinates[i], 0.5, toward);
        if (is_negative(coordinates[i], out->area) ||
            is_negative(rc_plane_sum(steps, toward, -1, coordinates[i]), out->area))
            return false;
        *scale = fmin(*scale, rc_plane_fit(coordinates[i], out->area, RC_MAX_DIVIDEND));
    }
    out->bottom = out->picture->height << out->texel_shift[1];
    return true;
}

/* `distance` is the depth times the divisor. */
static void set_up_depths(const rc_sprite_layer *layer, double distance, rc_sprite_setup *out)
{
    out->depth.value = rc_dividend_from(distance * layer->depths_per_unit * DEPTH_BIAS);
    out->farthest = layer->far > 0 ? (int32_t)fmin(distance / layer->far, INT32_MAX) : 0;
    out->nearest = layer->near > 0 ? (int32_t)fmin(distance / layer->near, INT32_MAX) : INT32_MAX;
    const rc_fog *fog = layer->fog;
    if (!fog)
        return;
    const double slope = fog_slope(fog);
    out->fog.value = rc_dividend_from(distance * slope);
    out->fog_offset = (int32_t)(fog->start * slope);
}

/* False if the sprite surely misses the area. */
static bool set_up(const rc_sprite_layer *layer, const rc_placed_sprite *sprite, rc_sprite_setup *out)
{
    const rc_rect area = out->area;
    const double distance = fabs(sprite->ahead);
    const rc_real_plane toward =
        rc_plane_moved_to(rc_plane_sum(sprite->ahead < 0 ? -1 : 1, layer->ahead, 0, layer->ahead), area);
    rc_real_plane coordinates[2] = {
        rc_plane_sum(distance / sprite->width, rc_plane_moved_to(layer->right, area),
                     -sprite->left / sprite->width, toward),
        rc_plane_sum(-distance / sprite->height, rc_plane_moved_to(layer->up, area),
                     sprite->top / sprite->height, toward)};
    double scale = rc_plane_fit(toward, area, 1 << RC_DIVISOR_BITS);
    if (!count_texels(coordinates, toward, &scale, out))
        return false;
    out->divisor = rc_divisor_plane(toward, scale);
    for (int i = 0; i < 2; i++)
        out->texel[i] = rc_plane_fixed(coordinates[i], scale);
    set_up_depths(layer, distance * scale, out);
    return distance > 0;
}

/* slope * plane + offset, moved so that it stays on the same side of any value within `limit`, but fits. */
static rc_real_plane saturated(rc_real_plane plane, double slope, double offset, double limit)
{
    plane = rc_plane_sum(slope, plane, offset, ONE);
    const double reach = limit + fabs(plane.across) * RC_TILE_WIDTH + fabs(plane.down) * RC_TILE_HEIGHT;
    plane.value = RC_CLAMP(plane.value, -reach, reach);
    return plane;
}

/* In a parallel view the depth is a matter of the row alone, so the near and far planes cut off rows. */
static void clip_rows(const rc_sprite_layer *layer, const rc_placed_sprite *sprite, rc_sprite_setup *out)
{
    const double at_top = sprite->ahead * layer->ahead.value + sprite->top * layer->up.value,
                 change = -sprite->height * layer->up.value, far = layer->far > 0 ? layer->far : INFINITY;
    if (change == 0) {
        out->bottom *= at_top > layer->near && at_top < far;
        return;
    }
    const double ends[2] = {(layer->near - at_top) / change, (far - at_top) / change};
    out->top = (int32_t)rc_round(RC_CLAMP(ends[change < 0], 0, 1) * out->bottom);
    out->bottom = (int32_t)rc_round(RC_CLAMP(ends[change > 0], 0, 1) * out->bottom);
}

/* set_up() for a parallel view, in which everything is linear on the screen. */
static bool set_up_parallel(const rc_sprite_layer *layer, const rc_placed_sprite *sprite,
                            rc_sprite_setup *out)
{
    const rc_rect area = out->area;
    const double run = layer->ahead.value;
    if (fabs(run) < 0x1p-30) /* seen edge on */
        return false;
    const rc_real_plane depth = rc_plane_sum(sprite->ahead / run, ONE, -1 / run,
                                             rc_plane_moved_to(layer->start.ahead, area)),
                        height =
                            rc_plane_sum(1, rc_plane_moved_to(layer->start.up, area), layer->up.value, depth);
    rc_real_plane coordinates[2] = {
        rc_plane_sum(1 / sprite->width, rc_plane_moved_to(layer->start.right, area),
                     -sprite->left / sprite->width, ONE),
        rc_plane_sum(-1 / sprite->height, height, sprite->top / sprite->height, ONE)};
    double scale = 1 << RC_DIVISOR_BITS;
    if (!count_texels(coordinates, ONE, &scale, out))
        return false;
    const rc_fog *fog = layer->fog;
    const rc_real_plane depths =
                            saturated(depth, layer->depths_per_unit, PARALLEL_DEPTH_BIAS, 2 * RC_MAX_DEPTH),
                        weights = fog ? saturated(depth, fog_slope(fog), -fog->start * fog_slope(fog),
                                                  2 * RC_WHOLE_FOG)
                                      : (rc_real_plane){0};
    scale = floor(fmin(scale, fmin(rc_plane_fit(depths, area, RC_MAX_DIVIDEND),
                                   rc_plane_fit(weights, area, RC_MAX_DIVIDEND))));
    out->divisor = rc_divisor_plane(ONE, scale);
    out->nearest = INT32_MAX;
    for (int i = 0; i < 2; i++)
        out->texel[i] = rc_plane_fixed(coordinates[i], scale);
    out->depth = rc_plane_fixed(depths, scale);
    out->fog = rc_plane_fixed(weights, scale);
    clip_rows(layer, sprite, out);
    return true;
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
                rc_quotient(rc_plane_at(setup->depth, x, y), divisor) >= buffer->depths[at])
                continue;
            const int column =
                          rc_quotient(rc_plane_at(setup->texel[0], x, y), divisor) >> setup->texel_shift[0],
                      row = rc_quotient(rc_plane_at(setup->texel[1], x, y), divisor);
            if (column < 0 || column >= picture->width || row < setup->top || row >= setup->bottom)
                continue;
            const int32_t texel = picture->colors[(row >> setup->texel_shift[1]) * picture->width + column];
            if (texel == RC_NO_TEXEL)
                continue;
            const int32_t fog = rc_quotient(rc_plane_at(setup->fog, x, y), divisor) - setup->fog_offset;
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
        rc_sprite_setup setup = {
            .area = area, .picture = sprite->picture, .fog_color = layer->fog ? layer->fog->color : 0};
        if ((layer->parallel ? set_up_parallel : set_up)(layer, sprite, &setup))
            RC_VARIANT(cpu, rc_fill_sprite)(&setup, buffer);
    }
}
