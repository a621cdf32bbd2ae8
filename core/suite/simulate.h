/* A simulation as a test of a report. `sim` and the cases of a suite share it. */
#ifndef RC_SUITE_SIMULATE_H
#define RC_SUITE_SIMULATE_H

#include "core/report/report.h"
#include "core/sim/sim.h"

/* Calls rc_sim_run(), and gives the test all that it finds: frames, mismatches, details and the goal. The
 * results are the test's, whatever `sim` says. Returns what broke the run off, which the test is not told. */
rc_status rc_test_simulate(rc_arena *arena, const rc_sim *sim, rc_test *test, rc_sim_outcome *out,
                           rc_error *err);

#endif
