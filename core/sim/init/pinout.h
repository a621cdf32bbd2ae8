/* What a design's ports are for, going by their names. */
#ifndef RC_SIM_INIT_PINOUT_H
#define RC_SIM_INIT_PINOUT_H

#include "core/capture/bench.h"
#include "core/capture/signal/net.h"

/* Adds `preset`, `clock`, `reset`, `inputs` and `video` to a bench, and a note for each doubt. What is needed
 * and cannot be told is written as "?", which clears *complete. */
rc_status rc_pinout_guess(rc_arena *arena, const rc_nets *ports, cJSON *bench, const rc_warnings *notes,
                          bool *complete, rc_error *err);

#endif
