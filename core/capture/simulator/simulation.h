/* The source that runs a build: it drives the clocks, resets, inputs and feeds, and samples the bench's
 * signals. */
#ifndef RC_CAPTURE_SIMULATOR_SIMULATION_H
#define RC_CAPTURE_SIMULATOR_SIMULATION_H

#include "core/capture/simulator/build.h"
#include "core/capture/source.h"

/* `bench` may differ from the one that was built in its directory and its stimulus. Without `stalls`, feeds
 * and streams have none. The simulator ends with the arena. */
rc_status rc_simulation_start(rc_arena *arena, const rc_build *build, const rc_bench *bench, bool stalls,
                              const rc_progress *progress, rc_source **out, rc_error *err);

#endif
