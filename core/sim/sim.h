/* Simulates the chosen frames of a bench or of a scene's HDL core, writes them, and compares them.
 * core/capture gets the frames, scoreboard.h compares them, debug/ leads from a bad pixel to its cause, and
 * init/ writes a first bench. */
#ifndef RC_SIM_SIM_H
#define RC_SIM_SIM_H

#include "core/sim/debug/pixel_cycle.h"
#include "core/sim/request.h"

typedef struct rc_sim_outcome {
    int width, height;
    rc_text summary;         /* what the decoder measured, such as the timing */
    rc_strings mismatches;   /* what is wrong beside the frames' pixels */
    rc_text unknowns;        /* lines that name the registers behind unknown values, if there are any */
    cJSON *details;          /* keys for the report: "timing", "unknown_registers" and so on */
    rc_pixel_cycle pixel;    /* the one asked for */
    int64_t violation_cycle; /* the first clock at which the design broke its protocol, or -1 */
} rc_sim_outcome;

/* Whether the bench asks for "power_up", which this simulator does not do. */
static inline bool rc_sim_skips_power_up(const rc_sim *sim)
{
    return sim->bench && sim->bench->random_power_up && !sim->bench->dump && sim->simulator != RC_VERILATOR &&
           sim->simulator != RC_BOTH_SIMULATORS;
}

/* Frames that differ go to the results, and other mismatches to `out`: neither is returned. `out` is filled
 * in even if the run fails. */
rc_status rc_sim_run(rc_arena *arena, const rc_sim *sim, rc_sim_outcome *out, rc_error *err);
/* The bench that rc_sim_run() simulates for a chosen frame, and whose clocks it counts. */
rc_status rc_sim_bench_of(rc_arena *arena, const rc_sim *sim, int frame, const rc_bench **out, rc_error *err);

#endif
