/* Where a frame's sprites are on the screen, in fixed point. */
#ifndef RC_ENGINE_COLUMNS_SPRITE_PROJECTION_H
#define RC_ENGINE_COLUMNS_SPRITE_PROJECTION_H

#include "core/engine/columns/strip.h"

/* In a level that wraps, the copies that are drawn on each side of the nearest. */
enum { RC_SPRITE_COPIES = 8, RC_MAX_WRAPPED_SPRITES = 4096 };

typedef struct rc_fixed_sprite {
    int32_t position[2]; /* Q16.16 cells, along x and z */
    int32_t top;         /* Q16.16 wall heights below the ceiling */
    uint32_t width;      /* Q16.16 units; 0 for a sprite with no area */
    rc_ratio per_width;  /* turns units into sprite widths */
    rc_ratio per_height; /* and wall heights into sprite heights */
    int picture;
} rc_fixed_sprite;

/* Row y is at v = first_v + y * v_step, a Q.32 fraction of its height, as on a wall. */
typedef struct rc_projected_sprite {
    rc_fixed_sprite sprite;
    uint32_t depth;    /* Q16.16 */
    int64_t left_edge; /* Q16.16 units to the right of the view's axis */
    int64_t first_v, v_step;
    int top, bottom; /* its rows, less those that the ceiling or the floor hides */
    int left, right; /* no other column shows it */
    size_t order;    /* the first of two at one depth is in front */
} rc_projected_sprite;

/* From far to near. Starts as {0}, and keeps its memory from frame to frame. */
typedef RC_LIST(rc_projected_sprite) rc_projected_sprites;

/* Whether a sprite may be seen. */
typedef bool rc_sprite_filter(const void *context, const rc_sprite *sprite);

typedef struct rc_sprite_view {
    const rc_view *view;
    const int32_t *tangents; /* of rc_column_tangents() */
    int frame;
    rc_sprite_filter *filter; /* may be NULL */
    const void *context;
} rc_sprite_view;

/* Refuses sprites that the fixed-point numbers cannot hold. */
rc_status rc_sprites_fit(const char *engine, const rc_scene *scene, rc_error *err);
rc_fixed_sprite rc_fixed_sprite_from(const rc_level *level, const rc_sprite *sprite);
rc_status rc_project_sprites(rc_arena *arena, const rc_scene *scene, const rc_sprite_view *from,
                             rc_projected_sprites *out, rc_error *err);

/* How far right of the sprite's left edge a column's ray passes, in Q16.16 units. */
static inline int64_t rc_sprite_offset(const rc_projected_sprite *projected, int32_t tangent)
{
    const int64_t aside = rc_scale(rc_signed_from(tangent).magnitude, projected->depth, 24);
    return (tangent < 0 ? -aside : aside) - projected->left_edge;
}

#endif
