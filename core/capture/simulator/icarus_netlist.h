/* Reads a design's nets from probe.vvp, the program that Icarus has made of it. */
#ifndef RC_CAPTURE_SIMULATOR_ICARUS_NETLIST_H
#define RC_CAPTURE_SIMULATOR_ICARUS_NETLIST_H

#include "core/capture/simulator/compiler.h"

rc_status rc_icarus_read_netlist(rc_build *build, rc_error *err);

#endif
