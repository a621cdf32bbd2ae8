/* Finds in a dry run how far a design's writes reach. They give a size only if they fill all from the top
 * left corner to there. */
#ifndef RC_SIM_INIT_MEMORY_METER_H
#define RC_SIM_INIT_MEMORY_METER_H

#include "core/sim/init/dry_run.h"

rc_status rc_measure_framebuffer(rc_dry_run *run, rc_measurement *out, rc_error *err);
/* Goes by the window of the first write. */
rc_status rc_measure_lcd(rc_dry_run *run, rc_measurement *out, rc_error *err);

#endif
