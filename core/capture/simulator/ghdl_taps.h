/* Reaches the nets below a VHDL design's top, by statements that are put into the copies of its sources. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_TAPS_H
#define RC_CAPTURE_SIMULATOR_GHDL_TAPS_H

#include "core/capture/simulator/compiler.h"

/* For all that the bench reads, drives or gives an `initial` value. Sets the build's `controls`. */
rc_status rc_ghdl_insert_taps(rc_build *build, rc_error *err);

#endif
