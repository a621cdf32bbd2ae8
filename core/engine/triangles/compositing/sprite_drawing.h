/* Draws the sprites into a tile, nearest first, with a depth test against the triangles. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_SPRITE_DRAWING_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_SPRITE_DRAWING_H

#include "core/engine/triangles/compositing/sprites.h"

/* One sprite over its part of a tile. The planes start at that area's corner. */
typedef struct rc_sprite_setup {
    rc_rect area;
    const rc_texels *picture;
    rc_fixed_plane divisor;    /* grows with the inverse depth; in a parallel view, a constant */
    int32_t farthest, nearest; /* a pixel's divisor must be between them */
    int32_t top, bottom;       /* and its row from `top` to below `bottom`, with the row's fraction bits */
    /* The rest are dividends. */
    rc_fixed_plane texel[2]; /* of the column and the row, with `texel_shift` fraction bits */
    int texel_shift[2];
    rc_fixed_plane depth, fog; /* the fog's weight is that quotient less `fog_offset` */
    int32_t fog_offset;
    rc_color fog_color;
} rc_sprite_setup;

void rc_fill_sprite(const rc_sprite_setup *setup, rc_tile_buffer *buffer);
RC_HAS_VARIANTS(rc_fill_sprite);
void rc_draw_sprites(rc_cpu cpu, const rc_sprite_layer *layer, rc_tile_buffer *buffer);

#endif
