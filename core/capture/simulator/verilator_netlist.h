/* Lists a design's nets and traces its clocks, by expanding each instance in Verilator's syntax tree. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_NETLIST_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_NETLIST_H

#include "core/capture/simulator/compiler.h"
#include "core/capture/simulator/verilator_node.h"

/* `arena` is for what need not outlast the call. */
rc_status rc_verilator_read_netlist(rc_build *build, rc_arena *arena, rc_ast_node *root, rc_error *err);

#endif
