/* Sprites along a mirror's ray. They stand as they do for the eye, so a mirror may show one from behind. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_MIRRORED_SPRITES_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_MIRRORED_SPRITES_H

#include "core/engine/triangles/compositing/sprites.h"

/* Replaces `color` by the first texel that the ray meets, if any. The ray is in shading units from the eye.
 * It ends at `fraction`, Q0.32 of the span, or with NULL has no end. */
void rc_find_mirrored_sprite(const rc_sprite_layer *layer, rc_ivec from, rc_ivec span,
                             const uint32_t *fraction, rc_color *color);

#endif
