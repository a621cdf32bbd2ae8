/* One case of a run, or as much of it as falls to this shard. */
#ifndef RC_SUITE_JOB_H
#define RC_SUITE_JOB_H

#include "core/engine/engine.h"
#include "core/render/output.h"
#include "core/suite/goldens.h"
#include "core/suite/request.h"

typedef struct rc_job {
    const rc_suite_request *request;
    const rc_suite_case *suite_case;
    rc_arena *arena; /* lasts while the job runs */
    rc_test_input input;
    rc_frames frames;        /* this shard's */
    bool owns_stale_goldens; /* stale goldens are this shard's to report or remove */
    int threads;
    rc_progress progress;
    rc_world world; /* of a scene */
    rc_goldens goldens;
    atomic_int written;
    atomic_bool outdated; /* a golden that is no PNG has been found to fail */
    rc_case_outcome *outcome;
    rc_warning_list *warnings; /* of loading; the first test takes them */
} rc_job;

/* The two kinds of job. They follow rc_job_open(), and return only what keeps them from filling in the
 * report. */
rc_status rc_job_test(rc_job *job, rc_error *err);
rc_status rc_job_update(rc_job *job, rc_error *err);

/* What both kinds share. */

/* What the case allows and leaves out, with the command line's values in place of its own. */
rc_compare_rules rc_job_rules(const rc_job *job);
/* Prepares the world and lists the goldens. */
rc_status rc_job_open(rc_job *job, rc_error *err);
/* Adds a test of the job's frames to the outcome and the report. `exact` sets the tolerances and `bits`
 * aside. */
rc_status rc_job_add_test(rc_job *job, const char *run, bool exact, rc_test **out, rc_error *err);
/* Fails the test for goldens that nothing makes. */
rc_status rc_test_add_stale(rc_test *test, const rc_folder *folder, const rc_golden_list *stale,
                            rc_error *err);
/* Adds the test "goldens", if the case's folder has stale pictures and they are this shard's to report. */
rc_status rc_job_report_stale(rc_job *job, rc_error *err);

/* Called on several threads. `scratch` is freed after each frame. */
typedef rc_status rc_frame_handler(rc_job *job, rc_arena *scratch, int frame, const rc_image *image,
                                   rc_test *test, rc_error *err);
/* Draws the job's frames with the C model. */
rc_status rc_job_draw(rc_job *job, rc_frame_handler *handle, rc_test *test, rc_error *err);

/* Simulates the job's frames, and checks them and the timing. `golden` and `output` are as in rc_sim. */
rc_status rc_job_simulate(rc_job *job, const rc_folder *golden, const rc_output *output, rc_test *test,
                          rc_error *err);

#endif
