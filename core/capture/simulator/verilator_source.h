/* What has to be found or changed in a design's text for Verilator. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_SOURCE_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_SOURCE_H

#include "core/capture/simulator/compiler.h"

/* Fills in the build's `fatal_places`. */
rc_status rc_verilator_find_fatal_calls(rc_build *build, rc_error *err);
/* For a bench with `trace`: changes the design's arguments. */
rc_status rc_verilator_add_tracing(rc_build *build, rc_error *err);

#endif
