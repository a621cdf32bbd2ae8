/* Measures a raster's lines in a dry run, and its size if they are no standard mode's. */
#ifndef RC_SIM_INIT_LINE_METER_H
#define RC_SIM_INIT_LINE_METER_H

#include "core/sim/init/dry_run.h"

rc_status rc_measure_lines(rc_dry_run *run, rc_measurement *out, rc_error *err);

#endif
