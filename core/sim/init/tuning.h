/* Corrects a drafted bench by trying it. */
#ifndef RC_SIM_INIT_TUNING_H
#define RC_SIM_INIT_TUNING_H

#include "core/sim/init/init.h"

/* May change `reset.active` and the framing in `video`, and `outcome->simulator`. A design that fails gets a
 * note, not an error: its bench is still the place to start. */
rc_status rc_tune_bench(const rc_init_request *request, cJSON *root, rc_init_outcome *outcome, rc_error *err);

#endif
