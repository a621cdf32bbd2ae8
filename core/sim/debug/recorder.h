/* The Verilog that records a replay, for each simulator. At the marked clock it writes "MARK PERIOD" to the
 * scratch file RC_TIMES_NAME, and after the last it calls $finish. */
#ifndef RC_SIM_DEBUG_RECORDER_H
#define RC_SIM_DEBUG_RECORDER_H

#include "core/sim/debug/replay.h"

#define RC_TIMES_NAME "times"
enum { RC_MAX_RECORDING_SIZE = 1 << 30 };

/* The scratch file that gets the dump. */
static inline const char *rc_dump_name(const rc_replay *replay)
{
    return replay->fst ? "dump.fst" : "dump.vcd";
}

/* Each builds the design with its recorder, and sets the names in `out`. */
rc_status rc_icarus_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                             rc_build *build, rc_recording *out, rc_error *err);
rc_status rc_verilator_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                                rc_build *build, rc_recording *out, rc_error *err);

#endif
