/* Draws one frame after another into the same picture. */
#ifndef RC_RENDER_RENDERER_H
#define RC_RENDER_RENDERER_H

#include "core/engine/engine.h"

typedef struct rc_renderer {
    rc_arena *arena;
    const rc_world *world;
    int threads;
    void *frame, **scratch;
    rc_image canvas; /* what the engine draws on: the picture itself, or its samples */
    rc_image image;
    rc_counters counters;
    double cpu_ms; /* of all frames and threads so far */
} rc_renderer;

/* `arena` is used again when drawing, so no other thread may share it. */
rc_status rc_renderer_init(rc_arena *arena, const rc_world *world, int threads, rc_renderer *out,
                           rc_error *err);
rc_status rc_renderer_draw(rc_renderer *renderer, const rc_frame_state *state, rc_error *err);

#endif
