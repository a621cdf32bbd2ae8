/* Runs a design for a moment, to learn what its bench must say about timing. */
#ifndef RC_SIM_DRAFT_TRIAL_H
#define RC_SIM_DRAFT_TRIAL_H

#include "core/sim/run/build.h"

typedef enum rc_trial_result {
    RC_TRIAL_STANDARD, /* the lines are those of a standard mode */
    RC_TRIAL_MEASURED, /* they are not, and `size` is set */
    RC_TRIAL_NO_FRAME, /* they are not, and no whole frame came in time */
    RC_TRIAL_STILL,    /* no lines came */
    RC_TRIAL_UNKNOWN,  /* none came, as their signal is X or Z */
} rc_trial_result;

typedef struct rc_trial {
    rc_trial_result result;
    int clocks_per_pixel;
    int size[2];       /* what `enable` covers, or else all that lies between the syncs */
    int back_porch[2]; /* -1 with `enable` */
} rc_trial;

rc_status rc_trial_run(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                       const rc_progress *progress, rc_trial *out, rc_error *err);

#endif
