#ifndef RC_EXPORT_SCENE_BENCH_H
#define RC_EXPORT_SCENE_BENCH_H

#include "core/capture/bench.h"
#include "core/scene/scene.h"

/* Exports those frames of a scene into a scratch folder, and loads the result as a bench. */
rc_status rc_scene_bench(rc_arena *arena, const rc_scene *scene, const int *frames, int count,
                         const rc_bench **out, rc_error *err);

#endif
