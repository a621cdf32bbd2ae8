/* Compiles Verilator's C++ by verilator.mk, and takes from the build cache whatever it has. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_MAKE_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_MAKE_H

#include "core/capture/simulator/compiler.h"

/* In the scratch folder: the program, and the design, which that loads. */
#define RC_VERILATOR_DRIVER "sim"
#define RC_VERILATOR_MODEL "sim.so"

typedef struct rc_verilator_make {
    rc_build *build;
    rc_strings command;
    rc_checksum key; /* of Verilator's version and run-time library, the compiler, its flags and our C++ */
} rc_verilator_make;

rc_status rc_verilator_make_prepare(rc_build *build, bool optimize_runtime, rc_verilator_make *out,
                                    rc_error *err);
/* Provides the driver. With `model`, also compiles what Verilator has written in the folder "model". */
rc_status rc_verilator_make_run(const rc_verilator_make *make, bool model, rc_error *err);

#endif
