/* The column renderer that the raycaster and the portal engine share. An engine says which wall each screen
 * column shows, and at what depth. This draws the picture from that, a vertical strip at a time: textured
 * walls, floor and ceiling (floor casting), with nearest or bilinear filtering; then fog, the sky, sprites
 * and the map overlay. */
#ifndef RC_ENGINE_COLUMNS_RENDERER_H
#define RC_ENGINE_COLUMNS_RENDERER_H

#include "core/engine/columns/fog.h"
#include "core/engine/columns/map.h"
#include "core/engine/columns/sky.h"
#include "core/engine/columns/sprite_projection.h"
#include "core/engine/interface.h"

typedef struct rc_column_renderer {
    const rc_scene *scene;
    rc_surfaces surfaces;
    rc_map map;
    rc_column_fog fog;
} rc_column_renderer;

typedef struct rc_column_frame {
    rc_view view;
    rc_map_markers markers;
    uint32_t *floor_depths, *openings;
    uint16_t *row_fog;
    double fov; /* for which the next two were made */
    int32_t *tangents;
    rc_sky_column *sky;
    rc_projected_sprites sprites; /* the engine projects them, after rc_column_renderer_setup() */
} rc_column_frame;

/* `engine` is the name for messages. */
rc_status rc_column_renderer_accepts(const char *engine, const rc_scene *scene, rc_error *err);
/* Also fills in the world's palette, parts and scratch size. */
rc_status rc_column_renderer_prepare(rc_arena *arena, rc_world *world, rc_column_renderer *out,
                                     rc_error *err);
rc_status rc_column_renderer_setup(rc_arena *arena, const rc_column_renderer *renderer,
                                   const rc_frame_state *state, rc_column_frame *frame, rc_error *err);
/* Sets `left` and `width`; the engine then fills the columns. */
void rc_column_renderer_begin(const rc_column_renderer *renderer, int part, rc_strip *strip);
void rc_column_renderer_draw(const rc_column_renderer *renderer, const rc_column_frame *frame,
                             rc_strip *strip, void *scratch, const rc_image *target);

#endif
