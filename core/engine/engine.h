/* What every engine offers. A frame depends only on the scene and the pose. */
#ifndef RC_ENGINE_ENGINE_H
#define RC_ENGINE_ENGINE_H

#include "core/scene/scene.h"

/* A scene made ready for one engine. Threads share it. */
typedef struct rc_world {
    const struct rc_engine *engine;
    const rc_scene *scene; /* as the engine sees it: with `samples`, that much larger and in 8-bit colour */
    int color_bits;        /* of the finished picture */
    const void *data;
    const rc_palette *palette; /* if the engine draws indices */
    int parts;                 /* of a frame; any order, on any threads, gives the same pixels */
    size_t frame_size;         /* memory that setup() fills and draw() reads */
    size_t scratch_size;       /* a thread's memory for draw(): zero at first, then as draw() left it */
} rc_world;

/* Work done, for --stats. A room counts once for each window that it is seen through. */
typedef struct rc_counters {
    int64_t rooms_visited, walls_drawn;
} rc_counters;

typedef struct rc_engine {
    /* These two refuse what the engine cannot draw, as "key: what is wrong". They enforce the ranges that
     * the rest relies on. */
    rc_status (*accepts)(const rc_scene *scene, rc_error *err);
    rc_status (*accepts_pose)(const rc_scene *scene, const rc_pose *pose, rc_error *err);
    /* Once a scene. */
    rc_status (*prepare)(rc_arena *arena, rc_world *world, rc_error *err);
    /* Once a frame. `frame` is zero at first, then as the last call left it; `arena` lasts as long. */
    rc_status (*setup)(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *frame,
                       rc_error *err);
    /* Cannot fail or allocate. */
    void (*draw)(const rc_world *world, const void *frame, int part, void *scratch, const rc_image *target);
    /* Adds what setup() did. May be NULL. */
    void (*count)(const void *frame, rc_counters *counters);
} rc_engine;

/* Whether that engine can draw every frame of the scene. */
rc_status rc_engine_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err);
/* Appends to a refusal which engines can draw the scene, if any. */
void rc_engine_suggest(const rc_scene *scene, rc_error *err);
/* Prepares the scene for its engine. */
rc_status rc_world_create(rc_arena *arena, const rc_scene *scene, rc_world *out, rc_error *err);

#endif
