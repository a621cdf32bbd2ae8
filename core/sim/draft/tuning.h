/* Corrects a drafted bench by trying it. */
#ifndef RC_SIM_DRAFT_TUNING_H
#define RC_SIM_DRAFT_TUNING_H

#include "core/sim/draft/draft.h"

/* May change `reset.active` and the framing in `video`, and `outcome->simulator`. A design that fails gets a
 * note, not an error: its bench is still the place to start. */
rc_status rc_tune_draft(const rc_draft *draft, cJSON *root, rc_draft_outcome *outcome, rc_error *err);

#endif
