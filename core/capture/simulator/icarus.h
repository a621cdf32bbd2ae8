/* Compiles a design with Icarus Verilog, under a driver written in Verilog. */
#ifndef RC_CAPTURE_SIMULATOR_ICARUS_H
#define RC_CAPTURE_SIMULATOR_ICARUS_H

#include "core/capture/simulator/compiler.h"

rc_status rc_icarus_read_ports(rc_build *build, rc_error *err);
/* After harness.v has been written. */
rc_status rc_icarus_build(rc_build *build, rc_error *err);

#endif
