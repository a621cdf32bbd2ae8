/* Writes a first bench for somebody's design. */
#ifndef RC_SIM_DRAFT_DRAFT_H
#define RC_SIM_DRAFT_DRAFT_H

#include "core/sim/run/build.h"

typedef struct rc_draft {
    const char *folder, *top;
    rc_texts paths;         /* sources, and include folders */
    rc_texts defines;       /* NAME or NAME=VALUE */
    rc_simulator simulator; /* RC_BOTH_SIMULATORS: the first that takes the design */
    rc_progress progress;
    rc_warnings notes; /* what was assumed, or could not be told */
} rc_draft;

typedef struct rc_draft_outcome {
    const char *path;
    rc_ports ports;
    rc_simulator simulator; /* the one that read them */
    bool complete;          /* no "?" is left to fill in */
} rc_draft_outcome;

/* Writes bench.json in the folder, unless there is one. */
rc_status rc_draft_write(rc_arena *arena, const rc_draft *draft, rc_draft_outcome *out, rc_error *err);

#endif
