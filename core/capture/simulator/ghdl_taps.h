/* Reaches the nets below a VHDL design's top, by statements that are put into the copies of its sources. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_TAPS_H
#define RC_CAPTURE_SIMULATOR_GHDL_TAPS_H

#include "core/base/file.h"
#include "core/capture/simulator/compiler.h"

/* Adds concurrent statements, on one line, where a signal is declared. They are generated only in that
 * signal's instance. */
rc_status rc_ghdl_insert(rc_build *build, const rc_vhdl_signal *signal, rc_file_filler *write,
                         const void *content, rc_error *err);
/* For all that the bench reads, drives or gives an `initial` value. Sets the build's `controls`. */
rc_status rc_ghdl_insert_taps(rc_build *build, rc_error *err);

#endif
