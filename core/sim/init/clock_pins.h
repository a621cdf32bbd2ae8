/* Finds a design's clocks, by their names and by what they trigger, and writes `clock` and `clocks`. */
#ifndef RC_SIM_INIT_CLOCK_PINS_H
#define RC_SIM_INIT_CLOCK_PINS_H

#include "core/sim/init/design.h"
#include "core/sim/init/matcher.h"

/* `inner` is a signal of the picture if that is read below the top, else NULL. With `serial`, the picture is
 * read at the fastest clock. A preset has its own `clock`, so only the others are written. */
void rc_match_clocks(rc_matcher *m, const rc_design *design, const rc_net *inner, bool serial);
/* For how many edges of `clock` a reset must last, so that the slowest clock has two. */
int rc_reset_cycles_needed(const cJSON *bench);

#endif
