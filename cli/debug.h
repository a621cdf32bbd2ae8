/* What `sim` does after its run to lead to a fault: the waveform. */
#ifndef RC_CLI_DEBUG_H
#define RC_CLI_DEBUG_H

#include "cli/options.h"
#include "core/sim/sim.h"

/* Does what --wave asks, if anything. */
rc_status debug_write_waveform(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                               rc_error *err);

#endif
