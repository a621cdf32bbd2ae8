/* The Verilog that records a replay, for each simulator. At the marked clock it writes "MARK PERIOD" to the
 * scratch file RC_TIMES_NAME, and after the last it calls $finish. */
#ifndef RC_SIM_DEBUG_RECORDER_H
#define RC_SIM_DEBUG_RECORDER_H

#include "core/base/file.h"
#include "core/capture/simulator/build.h"
#include "core/sim/debug/netlist.h"

/* Icarus's name for the wrapper, whose wires are the decoder's signals. */
#define RC_ICARUS_HARNESS "rc_driver.harness"

typedef struct rc_replay {
    const rc_bench *bench;
    rc_simulator simulator;      /* Icarus stands for both */
    int64_t first, marked, last; /* clock cycles, in this order or equal */
    bool fst;                    /* or else VCD */
    bool state; /* Icarus only: also read the netlist, and write each memory to a file named by its label */
    double timeout; /* seconds a frame, or 0 */
    const rc_progress *progress;
} rc_replay;

typedef struct rc_recording {
    const char *folder, *dump; /* scratch, and the file in it */
    rc_netlist netlist;        /* for `state` */
    int64_t mark_time, period; /* in the dump's unit: the middle of the marked clock, and a clock's length */
    const char *harness, *cycle; /* the names of the wrapper and of the count of clocks */
    const int *widths;           /* of the decoder's signals */
} rc_recording;

#define RC_TIMES_NAME "times"
enum { RC_MAX_RECORDING_SIZE = 1 << 30 };

/* The scratch file that gets the dump. */
static inline const char *rc_dump_name(const rc_replay *replay)
{
    return replay->fst ? "dump.fst" : "dump.vcd";
}

/* Each builds the design with its recorder, and sets the names in `out`. */
rc_status rc_icarus_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                             rc_build **built, rc_recording *out, rc_error *err);
rc_status rc_verilator_recorder(rc_arena *arena, const rc_replay *replay, const rc_progress *progress,
                                rc_build **built, rc_recording *out, rc_error *err);

#endif
