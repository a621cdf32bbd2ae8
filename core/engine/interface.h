/* What every engine implements. engine.c has the table of the engines. */
#ifndef RC_ENGINE_INTERFACE_H
#define RC_ENGINE_INTERFACE_H

#include "core/scene/scene.h"

/* A scene prepared for one engine. Threads share it, and only read it. */
typedef struct rc_world {
    const struct rc_engine *engine;
    const rc_scene *scene; /* as the engine sees it: with `samples`, that much larger and in 8-bit colour */
    int color_bits;        /* of the finished picture */
    const void *data;
    const rc_palette *palette; /* NULL unless the engine draws palette indices */
    int parts;           /* strips or tiles of a frame; they may be drawn in any order, on any threads */
    size_t frame_size;   /* memory that setup() fills and draw() reads */
    size_t scratch_size; /* a thread's memory for draw(): zero at first, then as draw() left it */
} rc_world;

/* Work done, for --stats. A room counts once for each portal window that it is seen through. */
typedef struct rc_counters {
    int64_t rooms_visited, walls_drawn, sprites_drawn;
} rc_counters;

typedef struct rc_engine {
    /* These two refuse what the engine cannot draw, as "key: what is wrong". They enforce the ranges that
     * the rest relies on. */
    rc_status (*accepts)(const rc_scene *scene, rc_error *err);
    rc_status (*accepts_frame)(const rc_scene *scene, const rc_frame_state *state, rc_error *err);
    /* Called once for a scene. Fills in the rest of `world`. */
    rc_status (*prepare)(rc_arena *arena, rc_world *world, rc_error *err);
    /* Called once for each frame. `frame` is zero at first, then as the last call left it; `arena` lasts as
     * long as `frame`. */
    rc_status (*setup)(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *frame,
                       rc_error *err);
    /* Draws one part of the frame. Cannot fail or allocate. */
    void (*draw)(const rc_world *world, const void *frame, int part, void *scratch, const rc_image *target);
    /* Adds the work that setup() did to the counters. May be NULL. */
    void (*count)(const void *frame, rc_counters *counters);
} rc_engine;

#endif
