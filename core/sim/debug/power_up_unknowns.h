/* Finds the variables whose first values make the states of "power_up" differ. */
#ifndef RC_SIM_DEBUG_POWER_UP_UNKNOWNS_H
#define RC_SIM_DEBUG_POWER_UP_UNKNOWNS_H

#include "core/sim/debug/unknowns.h"

/* They differ in `frame`, or with `to_the_end` in what the run finds after it. */
rc_status rc_power_up_find_unknowns(rc_arena *arena, const rc_build *build, int frame, bool to_the_end,
                                    double timeout, const rc_progress *progress, rc_unknowns *out,
                                    rc_error *err);

#endif
