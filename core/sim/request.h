/* What a simulation is asked to do. */
#ifndef RC_SIM_REQUEST_H
#define RC_SIM_REQUEST_H

#include "core/base/progress.h"
#include "core/capture/bench.h"
#include "core/compare/folder.h"
#include "core/engine/engine.h"
#include "core/render/output.h"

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
    const rc_warnings *warnings; /* never called by two threads at once */
} rc_sim;

#endif
