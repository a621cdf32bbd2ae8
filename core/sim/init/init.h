/* Writes a first bench for somebody's design. */
#ifndef RC_SIM_INIT_INIT_H
#define RC_SIM_INIT_INIT_H

#include "core/capture/simulator/build.h"

typedef struct rc_init_request {
    const char *folder, *top;
    rc_strings paths;       /* sources, and include folders */
    rc_strings defines;     /* NAME or NAME=VALUE */
    rc_simulator simulator; /* RC_BOTH_SIMULATORS: the first that takes the design */
    rc_progress progress;
    rc_warnings steps; /* is told each step as it starts */
    rc_warnings notes; /* what was assumed, or could not be told */
} rc_init_request;

typedef struct rc_init_outcome {
    const char *path;
    rc_nets ports;
    rc_simulator simulator; /* the one that read them */
    bool complete;          /* no "?" is left to fill in */
} rc_init_outcome;

/* Writes bench.json in the folder, unless there is one. */
rc_status rc_init_bench(rc_arena *arena, const rc_init_request *request, rc_init_outcome *out, rc_error *err);

#endif
