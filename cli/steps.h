#ifndef RC_CLI_STEPS_H
#define RC_CLI_STEPS_H

#include "core/sim/sim.h"

/* For --pixel on a scene: prints the C model's values beside the core's, for the first chosen frame. */
rc_status steps_print(rc_arena *arena, const rc_sim *sim, const int pixel[2], rc_error *err);

#endif
