/* What `sim` does after its run to lead to a fault: unknown registers, and the waveform. */
#ifndef RC_CLI_DEBUG_H
#define RC_CLI_DEBUG_H

#include "cli/options.h"
#include "core/sim/sim.h"

/* Names the registers behind unknown pixels, if there are any, and adds them to `notes`. */
void debug_unknown_pixels(const rc_sim *sim, const rc_sim_outcome *outcome, cJSON *notes);
/* The same for a run that failed with `err`, if a sync was unknown or still. The notes go to the results. */
void debug_unknown_sync(const rc_sim *sim, const rc_sim_outcome *outcome, rc_error *err);
/* Does what --wave asks, if anything. */
rc_status debug_write_waveform(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                               rc_error *err);

#endif
