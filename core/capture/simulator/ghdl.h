/* Compiles a VHDL design with GHDL, under a driver written in VHDL. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_H
#define RC_CAPTURE_SIMULATOR_GHDL_H

#include "core/capture/simulator/compiler.h"

rc_status rc_ghdl_read_ports(rc_build *build, rc_error *err);
/* After the harness has been planned. */
rc_status rc_ghdl_build(rc_build *build, rc_error *err);

#endif
