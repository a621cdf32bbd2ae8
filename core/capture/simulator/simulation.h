/* The source that runs a build: it drives the clock, reset and inputs, and samples the bench's signals. */
#ifndef RC_CAPTURE_SIMULATOR_SIMULATION_H
#define RC_CAPTURE_SIMULATOR_SIMULATION_H

#include "core/capture/simulator/build.h"
#include "core/capture/source.h"

/* `bench` may differ from the one that was built in its directory and its stimulus. The simulator ends with
 * the arena. */
rc_status rc_simulation_start(rc_arena *arena, const rc_build *build, const rc_bench *bench,
                              const rc_progress *progress, rc_source **out, rc_error *err);

#endif
