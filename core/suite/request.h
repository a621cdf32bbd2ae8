/* What a run of a suite is asked to do, and what it finds of each case. */
#ifndef RC_SUITE_REQUEST_H
#define RC_SUITE_REQUEST_H

#include "core/base/progress.h"
#include "core/render/shard.h"
#include "core/report/report.h"
#include "core/suite/test_input.h"

enum { RC_AS_THE_CASE_SAYS = -1, RC_MAX_TESTS_OF_CASE = 3 };

typedef struct rc_case_outcome {
    const char *name;                     /* NULL for the goldens that belong to no case */
    rc_test *tests[RC_MAX_TESTS_OF_CASE]; /* "render", "sim" and "goldens", as far as they came up */
    int test_count;
    int frames, written, removed;
    bool skipped_power_up; /* as rc_sim_skips_power_up() */
} rc_case_outcome;

typedef struct rc_suite_request {
    const rc_suite *suite;
    rc_scene_overrides scene;             /* the base of each case's; its `files` are the run's */
    int simulator, tolerance, max_pixels; /* each may be RC_AS_THE_CASE_SAYS */
    const rc_regions *regions;            /* left out as well as each case's own */
    double timeout;                       /* seconds a frame, or 0 */
    bool update;
    rc_shard shard;
    int jobs;
    const char *differences; /* a folder; may be NULL */
    rc_report *report;
    rc_progress progress;
    /* Gets each case that is done, in the suite's order. Never called by two threads at once. */
    void (*on_case_done)(void *context, const rc_case_outcome *outcome);
    /* Appends what a user would type to update the case's goldens. */
    void (*append_update_command)(void *context, const rc_suite_case *suite_case, rc_text *text);
    void *context;
} rc_suite_request;

#endif
