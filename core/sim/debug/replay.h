/* Runs a bench again, to record every signal for a few clocks. */
#ifndef RC_SIM_DEBUG_REPLAY_H
#define RC_SIM_DEBUG_REPLAY_H

#include "core/sim/debug/netlist.h"
#include "core/sim/debug/recorder.h"

rc_status rc_replay_run(rc_arena *arena, const rc_replay *replay, rc_recording *out, rc_error *err);
/* Runs a build until its recorder ends it. To the capture that is a failure, so one is always returned. */
rc_status rc_replay_until_exit(rc_arena *arena, const rc_build *build, double timeout, bool *exited,
                               rc_error *err);
/* Runs the bench through one frame under Icarus, for what its `watch` writes. */
rc_status rc_replay_one_frame(rc_arena *arena, const rc_bench *bench, const rc_progress *progress,
                              rc_error *err);

#endif
