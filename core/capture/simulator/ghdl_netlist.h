/* Reads a design's hierarchy and types from what GHDL prints for --dump-rti. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_NETLIST_H
#define RC_CAPTURE_SIMULATOR_GHDL_NETLIST_H

#include "core/capture/simulator/compiler.h"

/* Fills in `build->vhdl` and the nets. `unbound` gets the components for which GHDL found no entity. */
rc_status rc_ghdl_read_netlist(rc_build *build, const char *printed, rc_strings *unbound, rc_error *err);

#endif
