/* What a run of a suite is asked to do, and what it finds. */
#ifndef RC_SUITE_TESTING_H
#define RC_SUITE_TESTING_H

#include "core/base/progress.h"
#include "core/render/shard.h"
#include "core/report/report.h"
#include "core/suite/subject.h"

enum { RC_AS_THE_CASE_SAYS = -1, RC_MAX_CASE_PARTS = 3 };

typedef struct rc_case_outcome {
    const char *name; /* NULL for the goldens that belong to no case */
    rc_case
        *parts[RC_MAX_CASE_PARTS]; /* in the report: "render", "sim" and "goldens", as far as they came up */
    int part_count;
    int frames, written, removed;
    rc_strings warnings;
} rc_case_outcome;

typedef struct rc_testing {
    const rc_suite *suite;
    rc_scene_overrides scene;             /* the base of each case's */
    int simulator, tolerance, max_pixels; /* each may be RC_AS_THE_CASE_SAYS */
    double timeout;                       /* seconds a frame, or 0 */
    bool update;
    rc_shard shard;
    int jobs;
    const char *differences;      /* a folder; may be NULL */
    const char *other_outputs[4]; /* the reports, which must replace no input; ends with NULL */
    rc_report *report;
    rc_progress progress;
    /* Gets each case that is done, in the suite's order. Never called by two threads at once. */
    void (*tell)(void *context, const rc_case_outcome *outcome);
    void *context;
} rc_testing;

/* What goes wrong in a case goes to the report, and is not returned. */
rc_status rc_testing_run(rc_arena *arena, const rc_testing *testing, rc_error *err);

#endif
