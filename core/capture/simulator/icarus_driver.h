/* The Verilog that runs the harness under Icarus; harness.h has the protocol. */
#ifndef RC_CAPTURE_SIMULATOR_ICARUS_DRIVER_H
#define RC_CAPTURE_SIMULATOR_ICARUS_DRIVER_H

#include "core/capture/simulator/compiler.h"

/* An rc_file_filler whose content is an rc_harness. */
rc_status rc_icarus_write_driver(FILE *file, const void *content, rc_error *err);

#endif
