/* A design as init reads it: compiled by the first simulator that takes it, with stubs if it needs them. */
#ifndef RC_SIM_INIT_DESIGN_H
#define RC_SIM_INIT_DESIGN_H

#include "core/capture/verilog/outline.h"
#include "core/sim/init/request.h"

typedef struct rc_design {
    rc_bench bench; /* only its files, top, defines, parameters and stubs */
    rc_strings stubs;
    rc_outline outline; /* of Verilog; `build` has that of VHDL */
    rc_build build;
} rc_design;

/* Starts from `design->bench`. If its sources do not compile together, they become those in `needed`. */
rc_status rc_design_read(rc_arena *arena, const rc_init_request *request, const rc_strings *needed,
                         rc_design *design, rc_error *err);
bool rc_design_has_module(const rc_design *design, const char *name);

#endif
