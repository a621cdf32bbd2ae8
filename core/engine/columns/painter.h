/* Turns columns into a picture, strip by strip. An engine only has to say what each column shows. */
#ifndef RC_ENGINE_COLUMNS_PAINTER_H
#define RC_ENGINE_COLUMNS_PAINTER_H

#include "core/engine/columns/map.h"
#include "core/engine/columns/strip.h"
#include "core/engine/engine.h"

typedef struct rc_painter {
    const rc_scene *scene;
    rc_surfaces surfaces;
    rc_map map;
} rc_painter;

typedef struct rc_painter_frame {
    rc_view view;
    rc_map_marks marks;
    uint32_t *floor_depths; /* NULL if floor and ceiling are flat */
} rc_painter_frame;

/* Also fills in the world's palette, parts and scratch size. */
rc_status rc_painter_prepare(rc_arena *arena, rc_world *world, rc_painter *out, rc_error *err);
rc_status rc_painter_setup(rc_arena *arena, const rc_painter *painter, const rc_pose *pose,
                           rc_painter_frame *frame, rc_error *err);
/* Sets `left` and `width`; the engine then fills the columns. */
void rc_painter_begin(const rc_painter *painter, int part, rc_strip *strip);
void rc_painter_draw(const rc_painter *painter, const rc_painter_frame *frame, rc_strip *strip, void *scratch,
                     const rc_image *target);

#endif
