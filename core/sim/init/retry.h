/* Measures a draft, and if nothing comes, tries again with what is most often wrong changed. */
#ifndef RC_SIM_INIT_RETRY_H
#define RC_SIM_INIT_RETRY_H

#include "core/sim/init/dry_run.h"

/* Keeps the change that helps. False, with a note, if the draft cannot run or nothing comes. `awaited` is a
 * plural, such as "lines". */
bool rc_measure_with_retries(rc_draft *draft, rc_dry_run_meter *meter, const char *awaited,
                             rc_measurement *out);

#endif
