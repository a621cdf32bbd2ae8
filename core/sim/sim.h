/* Simulates the chosen frames of a bench or a scene, writes them, and compares them. */
#ifndef RC_SIM_SIM_H
#define RC_SIM_SIM_H

#include "core/compare/folder.h"
#include "core/engine/engine.h"
#include "core/render/output.h"
#include "core/sim/debug/spot.h"

typedef struct rc_sim {
    const rc_bench *bench; /* one of these two */
    const rc_world *world;
    const rc_frames *frames;
    const rc_output *output; /* may be NULL */
    FILE *stream;            /* for RC_TO_STREAM */
    const rc_folder *golden; /* if NULL, a scene is compared with the C model and a bench with nothing */
    rc_results *results;
    rc_simulator simulator;
    double timeout; /* seconds a frame, or 0 */
    int jobs;
    const int *pixel; /* whose clock is wanted, in the first chosen frame; may be NULL */
    rc_progress progress;
} rc_sim;

typedef struct rc_sim_outcome {
    int width, height;
    rc_measured timing;
    rc_spot pixel, unknown; /* the one asked for, and the first that fails for being unknown */
    bool unknown_sync;      /* the run failed with one */
} rc_sim_outcome;

/* Mismatches go to the results, and are not returned. */
rc_status rc_sim_run(const rc_sim *sim, rc_sim_outcome *out, rc_error *err);
/* The bench that rc_sim_run() simulates for a chosen frame, and whose clocks it counts. */
rc_status rc_sim_bench_of(rc_arena *arena, const rc_sim *sim, int frame, const rc_bench **out, rc_error *err);

#endif
