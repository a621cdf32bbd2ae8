/* Compiles a design with Verilator, under verilator_driver.cpp, and keeps it for the next run. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_H

#include "core/capture/simulator/compiler.h"

rc_status rc_verilator_read_ports(rc_build *build, rc_error *err);
/* After harness.v has been written. */
rc_status rc_verilator_build(rc_build *build, rc_error *err);

#endif
