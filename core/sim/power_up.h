/* "power_up": "random". The design also runs from all ones and from a seeded state, each with a decoder of
 * its own, and their frames are compared with those from all zeros. So it does not matter at which clock a
 * frame starts. */
#ifndef RC_SIM_POWER_UP_H
#define RC_SIM_POWER_UP_H

#include "core/capture/capture.h"
#include "core/capture/simulator/verilator_power_up.h"

typedef struct rc_power_up rc_power_up;

/* How the states came to differ. */
typedef struct rc_power_up_findings {
    int64_t pixels; /* in the chosen frames */
    int failures;   /* of another state: its run failed, or was a mismatch */
    int frame;      /* the latest that was asked for */
    bool finished;  /* and all that follows it was, too */
} rc_power_up_findings;

/* Call it before the run from all zeros starts. It changes `options` for that, to hear of its warnings. */
rc_status rc_power_up_start(rc_arena *arena, const rc_build *build, const rc_bench *bench,
                            rc_capture_options *options, rc_power_up **out, rc_error *err);
/* Runs the other states through the frame that `zeros` is. Where they differ from it, `*shown` becomes
 * unknown; that is NULL for a frame that is not chosen. A state that gives no such frame is RC_MISMATCH. */
rc_status rc_power_up_next(rc_power_up *power_up, const rc_captured *zeros, rc_captured *shown,
                           rc_error *err);
/* Adds to `out` what the other states found that `zeros` does not have, and what was compared. */
rc_status rc_power_up_finish(rc_power_up *power_up, const rc_decoder_report *zeros, rc_decoder_report *out,
                             rc_error *err);
rc_power_up_findings rc_power_up_findings_of(const rc_power_up *power_up);

/* Whether two reports' `details` differ in a figure of a raster's timing that both have. Appends the first.
 */
bool rc_power_up_timing_differs(const cJSON *zeros, const cJSON *other, rc_text *out);

#endif
