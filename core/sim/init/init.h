/* Writes a first bench for somebody's design. It gathers the files (dependency_scan.h), compiles them
 * (design.h), tells by their names what the signals are for (pinout.h), and runs the bench for a moment to
 * measure what names cannot tell (tuning.h). What it only guessed is said to be so (notes.h). */
#ifndef RC_SIM_INIT_INIT_H
#define RC_SIM_INIT_INIT_H

#include "core/sim/init/request.h"

typedef struct rc_init_outcome {
    const char *path, *top;
    rc_nets ports;
    rc_simulator simulator; /* the one that read them */
    bool complete;          /* no "?" is left to fill in */
} rc_init_outcome;

/* Writes bench.json in the folder, unless there is one. */
rc_status rc_init_bench(rc_arena *arena, const rc_init_request *request, rc_init_outcome *out, rc_error *err);

#endif
