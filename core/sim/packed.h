#ifndef RC_SIM_PACKED_H
#define RC_SIM_PACKED_H

#include "core/scene/scene.h"
#include "core/sim/bench.h"

/* Packs those frames of a scene into a scratch folder, as a bench. */
rc_status rc_packed_bench(rc_arena *arena, const rc_scene *scene, const int *frames, int count,
                          const rc_bench **out, rc_error *err);

#endif
