/* The VHDL between a design and ghdl_driver.vhd. The harness has the top entity's context, a constant for
 * each generic and a signal for each port, all copied from the source, so they may be of any type. Nets below
 * the top are read and driven by statements that are put into the copies of the sources. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_HARNESS_H
#define RC_CAPTURE_SIMULATOR_GHDL_HARNESS_H

#include "core/capture/simulator/compiler.h"

/* rc_file_fillers whose content is an rc_build. The probe only instantiates the design, and ends at once. */
rc_status rc_ghdl_write_probe(FILE *file, const void *content, rc_error *err);
rc_status rc_ghdl_write_harness(FILE *file, const void *content, rc_error *err);
rc_status rc_ghdl_write_settings(FILE *file, const void *content, rc_error *err);

#endif
