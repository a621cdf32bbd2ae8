/* Finishes a bench by trying it. A design that fails gets a note, not an error: its bench is still the place
 * to start. */
#ifndef RC_SIM_INIT_TUNING_H
#define RC_SIM_INIT_TUNING_H

#include "core/sim/init/design.h"
#include "core/sim/init/dry_run.h"

/* Settles sizes and framing, and writes a picture for the feeds. May change `reset.active` and the simulator.
 */
rc_status rc_tune_bench(rc_arena *arena, rc_draft *draft, const rc_design *design, rc_error *err);

#endif
