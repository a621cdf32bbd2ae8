/* Runs a design for a moment, to learn what its bench must say about timing. */
#ifndef RC_SIM_INIT_DRY_RUN_H
#define RC_SIM_INIT_DRY_RUN_H

#include "core/capture/simulator/build.h"

typedef enum rc_dry_run_result {
    RC_DRY_RUN_STANDARD, /* the lines are those of a standard mode */
    RC_DRY_RUN_MEASURED, /* they are not, and `size` is set */
    RC_DRY_RUN_NO_FRAME, /* they are not, and no whole frame came in time */
    RC_DRY_RUN_STILL,    /* no lines came */
    RC_DRY_RUN_UNKNOWN,  /* none came, as their signal is X or Z */
} rc_dry_run_result;

typedef struct rc_dry_run {
    rc_dry_run_result result;
    int clocks_per_pixel;
    int size[2];       /* what `enable` covers, or else all that lies between the syncs */
    int back_porch[2]; /* -1 with `enable` */
} rc_dry_run;

rc_status rc_dry_run_bench(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                           const rc_progress *progress, rc_dry_run *out, rc_error *err);

#endif
