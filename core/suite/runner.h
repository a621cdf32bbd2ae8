/* Runs a suite: loads its cases (suite.h), divides their frames among the shards (partition.h), and runs them
 * on several threads, the longest first. Each case is a job (job.h), which compares its frames with goldens
 * or updates these, and adds its tests to a report. */
#ifndef RC_SUITE_RUNNER_H
#define RC_SUITE_RUNNER_H

#include "core/suite/request.h"

/* What goes wrong in a case goes to the report, and is not returned. */
rc_status rc_suite_run(rc_arena *arena, const rc_suite_request *request, rc_error *err);

#endif
