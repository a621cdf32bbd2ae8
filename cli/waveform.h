/* `sim --wave`: a waveform round the first bad pixel, or the one that is named. */
#ifndef RC_CLI_WAVEFORM_H
#define RC_CLI_WAVEFORM_H

#include "cli/options.h"
#include "core/sim/sim.h"

rc_status waveform_write_if_asked(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                                  rc_error *err);
/* People look for a time in their own waveform, not for a count of clocks. */
void waveform_say_time_in_dump(const rc_sim *sim, const rc_sim_outcome *outcome);

#endif
