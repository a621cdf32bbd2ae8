/* Decides what becomes of the inputs that carry neither pixels nor a clock. */
#ifndef RC_SIM_INIT_INPUT_PINS_H
#define RC_SIM_INIT_INPUT_PINS_H

#include "core/sim/init/design.h"
#include "core/sim/init/matcher.h"

/* Writes `reset`. The clocks must be in the bench. */
void rc_match_resets(rc_matcher *m);
/* Gives a start input a pulse after reset, in `changes`. */
void rc_match_start(rc_matcher *m);
/* Lists in `inputs` every input that is left, so that it is there to be changed, and the lock of each stubbed
 * PLL. */
void rc_hold_other_inputs(rc_matcher *m, const rc_design *design);

#endif
