/* Draws projected sprites over a strip, from far to near (the painter's algorithm). A column's wall hides the
 * sprites behind it. */
#ifndef RC_ENGINE_COLUMNS_SPRITE_DRAWING_H
#define RC_ENGINE_COLUMNS_SPRITE_DRAWING_H

#include "core/engine/columns/fog.h"
#include "core/engine/columns/sprite_projection.h"

/* One sprite's columns in a strip. Column x shows the texel column `us[x]` above the row `bottoms[x]`. */
typedef struct rc_sprite_span {
    const rc_projected_sprite *sprite;
    const rc_surface *picture;
    const rc_column_fog *fog; /* may be NULL */
    int left, width;
    int bottom;   /* the lowest of `bottoms` */
    bool is_even; /* each of them is that, or 0 */
    uint32_t us[RC_STRIP_COLUMNS];
    int32_t bottoms[RC_STRIP_COLUMNS];
} rc_sprite_span;

typedef struct rc_sprite_job {
    const rc_scene *scene;
    const rc_projected_sprites *sprites;
    const rc_surface *pictures;
    const rc_column_fog *fog; /* may be NULL */
    const int32_t *tangents;
} rc_sprite_job;

void rc_sprites_draw(const rc_sprite_job *job, const rc_strip *strip, const rc_image *target);
void rc_sprite_fill(const rc_sprite_span *span, const rc_image *target);
RC_HAS_VARIANTS(rc_sprite_fill);

/* The texels that a row of the screen shows. */
static inline const uint32_t *rc_sprite_row(const rc_sprite_span *span, int y)
{
    const uint32_t v = (uint32_t)((span->sprite->first_v + y * span->sprite->v_step) >> 16);
    return span->picture->texels + (v * span->picture->height >> 16) * span->picture->stride;
}

#endif
