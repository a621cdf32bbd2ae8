/* `sim --pixel` on a scene. */
#ifndef RC_CLI_INSPECT_H
#define RC_CLI_INSPECT_H

#include "core/sim/sim.h"

/* Prints the C model's values beside the core's, for the first chosen frame. */
rc_status inspect_pixel(rc_arena *arena, const rc_sim *sim, const int pixel[2], rc_error *err);

#endif
