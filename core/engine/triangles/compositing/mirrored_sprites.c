#include "core/engine/triangles/compositing/mirrored_sprites.h"

#include <stdlib.h>

/* Turns a vector so that x is to the right, and z ahead. */
static rc_ivec along_level_axes(const rc_sprite_layer *layer, rc_ivec vector)
{
    const rc_ivec ahead = layer->fixed_ahead, right = rc_ivec_of(-ahead.z, 0, ahead.x);
    return rc_ivec_of((int64_t)(rc_ivec_wide_dot(vector, right) >> 30), vector.y,
                      (int64_t)(rc_ivec_wide_dot(vector, ahead) >> 30));
}

/* How many sprites are less far ahead. */
static int64_t count_before(const rc_sprite_layer *layer, int64_t ahead)
{
    size_t low = 0, high = layer->list.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (layer->list.items[middle].fixed.ahead < ahead)
            low = middle + 1;
        else
            high = middle;
    }
    return (int64_t)low;
}

/* The ray reaches the sprite's plane at gap / run of its span. */
static int32_t texel_met(const rc_placed_sprite *sprite, rc_ivec from, rc_ivec span, int64_t gap, int64_t run)
{
    const rc_int128 across = (rc_int128)(from.x - sprite->fixed.left) * run + (rc_int128)span.x * gap,
                    width = (rc_int128)sprite->fixed.width * run;
    if (across < 0 || across >= width)
        return RC_NO_TEXEL;
    const rc_int128 down = (rc_int128)(sprite->fixed.top - from.y) * run - (rc_int128)span.y * gap,
                    height = (rc_int128)sprite->fixed.height * run;
    if (down < 0 || down >= height)
        return RC_NO_TEXEL;
    const rc_texels *picture = sprite->picture;
    return picture->colors[(int)(down * picture->height / height) * picture->width +
                           (int)(across * picture->width / width)];
}

void rc_find_mirrored_sprite(const rc_sprite_layer *layer, rc_ivec from, rc_ivec span,
                             const uint32_t *fraction, rc_color *color)
{
    from = along_level_axes(layer, rc_ivec_add(from, layer->viewpoint));
    span = along_level_axes(layer, span);
    const int64_t run = llabs(span.z), step = span.z < 0 ? -1 : 1;
    const int64_t reach = fraction ? (int64_t)((rc_int128)*fraction * run >> 32) : INT64_MAX;
    for (int64_t i = count_before(layer, from.z) - (span.z < 0); i >= 0 && (size_t)i < layer->list.count;
         i += step) {
        const rc_placed_sprite *sprite = &layer->list.items[i];
        const int64_t gap = llabs(sprite->fixed.ahead - from.z);
        if (gap >= reach)
            return;
        const int32_t texel = texel_met(sprite, from, span, gap, run);
        if (texel != RC_NO_TEXEL) {
            *color = (rc_color)texel;
            return;
        }
    }
}
