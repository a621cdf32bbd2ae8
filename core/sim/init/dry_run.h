/* Runs a bench that is not finished for a moment, and hands its samples to a meter. */
#ifndef RC_SIM_INIT_DRY_RUN_H
#define RC_SIM_INIT_DRY_RUN_H

#include "core/capture/source.h"
#include "core/sim/init/request.h"

/* A bench that is being written. */
typedef struct rc_draft {
    const rc_init_request *request;
    const char *path;
    rc_nets ports;
    cJSON *root;
    rc_simulator simulator;
} rc_draft;

typedef struct rc_dry_run {
    rc_arena *arena;
    rc_bench bench;
    rc_source *source;
    const rc_progress *progress;
    double started;
    rc_samples samples; /* the latest */
} rc_dry_run;

/* Starts as {0}. A meter fills in what it can tell. */
typedef struct rc_measurement {
    bool alive;   /* lines, pixels, writes or bytes came */
    bool unknown; /* the signal that would have shown them was X or Z */
    int size[2];  /* of a whole picture, or 0 */

    int standard_clocks; /* a raster: those of a pixel, if the lines are a standard mode's; else 0 */
    bool between_syncs;  /* a raster: `size` is all that lies there */
    int64_t pixels;      /* a stream: those of a picture, or 0 */
    int64_t run_in;      /* a stream: the pixels before its first `first` */
    int reach[2];        /* a memory: the columns and rows that it needs at least; for an address, [N, 0] */
    bool unfinished;     /* a framebuffer: `done` did not rise */
    bool unselected;     /* an LCD: bits came, but `select` was never high */
} rc_measurement;

typedef rc_status rc_dry_run_meter(rc_dry_run *run, rc_measurement *out, rc_error *err);

/* Whether no signal is left open. A size or a palette may be, as a meter needs neither. */
bool rc_draft_can_run(const rc_draft *draft);
rc_status rc_draft_measure(const rc_draft *draft, rc_dry_run_meter *meter, rc_measurement *out,
                           rc_error *err);

/* For meters. This one reads the next samples, of which there may be none. */
rc_status rc_dry_run_advance(rc_dry_run *run, rc_error *err);
double rc_dry_run_seconds(const rc_dry_run *run);
/* The latest samples of the decoder's signal of that name; NULL if the bench leaves it out. */
const rc_logic *rc_dry_run_values(const rc_dry_run *run, const char *name);

#endif
