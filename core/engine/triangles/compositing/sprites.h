/* Sprites under any camera. They stand in parallel planes, so sorting them by distance orders them at every
 * pixel. They are no part of the geometry: they leave its scale alone, and may be at any distance from it. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_SPRITES_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_SPRITES_H

#include "core/engine/triangles/compositing/fog.h"
#include "core/engine/triangles/compositing/texels.h"

/* In world units from the eye, along the camera's level axes. */
typedef struct rc_placed_sprite {
    double ahead, left, top, width, height;
    const rc_texels *picture;
    size_t order;
    rc_rect bounds; /* on the screen */
    struct {
        int64_t ahead, left, top, width, height;
    } fixed; /* in shading units, for mirrors */
} rc_placed_sprite;

/* A frame's sprites. Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_sprite_layer {
    RC_LIST(rc_placed_sprite) list; /* by `ahead` */
    size_t behind;                  /* how many are seen looking back, as only a steep pitch does */
    rc_real_plane ahead, right, up; /* each pixel's ray along the level axes */
    rc_ivec fixed_ahead;            /* Q.30 */
    /* In a parallel view the rays differ in where they start: along the same axes, from the eye. */
    bool parallel;
    struct {
        rc_real_plane ahead, right, up;
    } start;
    rc_ivec
        viewpoint; /* the frame's `eye`, which is then far behind the pose's: from that, in shading units */
    double near, far, depths_per_unit;
    const rc_fog *fog;
} rc_sprite_layer;

typedef struct rc_sprite_frame {
    const rc_scene *scene;
    const rc_texels *pictures;
    const rc_frame_state *state;
    const rc_view_rays *rays;
    rc_vec3 eye; /* as the geometry's format has rounded it */
    double depths_per_unit, shading_units;
} rc_sprite_frame;

rc_status rc_place_sprites(rc_arena *arena, const rc_sprite_frame *from, rc_sprite_layer *layer,
                           rc_error *err);

/* Counts outward from the eye on each side of it, so no sprite hides an earlier one. */
static inline const rc_placed_sprite *rc_sprite_by_distance(const rc_sprite_layer *layer, size_t index)
{
    return &layer->list.items[index < layer->behind ? layer->behind - 1 - index : index];
}

#endif
