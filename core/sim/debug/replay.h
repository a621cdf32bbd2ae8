/* Runs a bench again, to record every signal for a few clocks. */
#ifndef RC_SIM_DEBUG_REPLAY_H
#define RC_SIM_DEBUG_REPLAY_H

#include "core/base/file.h"
#include "core/capture/simulator/build.h"
#include "core/sim/debug/netlist.h"

/* Icarus's name for the wrapper, whose wires are the video pins. */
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
    rc_bytes dump;
    const char *folder;        /* scratch */
    rc_netlist netlist;        /* for `state` */
    int64_t mark_time, period; /* in the dump's unit: the middle of the marked clock, and a clock's length */
    const char *harness, *cycle; /* the names of the wrapper and of the count of clocks */
    int widths[RC_PIN_COUNT];
} rc_recording;

rc_status rc_replay_run(rc_arena *arena, const rc_replay *replay, rc_recording *out, rc_error *err);

#endif
