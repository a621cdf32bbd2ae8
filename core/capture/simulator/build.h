/* Compiles a design with Icarus Verilog, Verilator or GHDL. Any number of simulations may run one build at
 * once. */
#ifndef RC_CAPTURE_SIMULATOR_BUILD_H
#define RC_CAPTURE_SIMULATOR_BUILD_H

#include "core/capture/simulator/compiler.h"

/* Adds the files that the compiler read to the bench's list. `warnings` may be NULL. */
rc_status rc_build_create(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                          const rc_progress *progress, const rc_warnings *warnings, rc_build **out,
                          rc_error *err);
/* Compiles only as far as the ports. Of the bench it reads the top, files, defines and parameters. */
rc_status rc_build_read_ports(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                              const rc_progress *progress, rc_nets *out, rc_error *err);
/* The same, for all nets (`harness.nets`), `clock_inputs` and `undriven_clocks`. */
rc_status rc_build_read_design(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                               const rc_progress *progress, rc_build *out, rc_error *err);

#endif
