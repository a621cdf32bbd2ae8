/* Counts the pixels and lines of a stream's picture in a dry run. */
#ifndef RC_SIM_INIT_STREAM_METER_H
#define RC_SIM_INIT_STREAM_METER_H

#include "core/sim/init/dry_run.h"

/* With a feed that ends, a picture is all that comes. With one that repeats, it is what comes while the
 * second picture is fed. With none, it lasts from one `first` to the next. */
rc_status rc_measure_stream(rc_dry_run *run, rc_measurement *out, rc_error *err);

#endif
