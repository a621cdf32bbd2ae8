/* One case of a run, or as much of it as falls to this shard. */
#ifndef RC_SUITE_JOB_H
#define RC_SUITE_JOB_H

#include "core/engine/engine.h"
#include "core/suite/goldens.h"
#include "core/suite/testing.h"

typedef struct rc_job {
    const rc_testing *testing;
    const rc_suite_case *one;
    rc_arena *arena; /* lasts while the job runs */
    rc_subject subject;
    rc_frames frames;  /* this shard's */
    bool minds_folder; /* stale goldens are this shard's to report or remove */
    int threads;
    rc_progress progress;
    rc_world world; /* of a scene */
    rc_goldens goldens;
    atomic_int written;
    rc_case_outcome *outcome;
    const rc_warnings *warnings;
} rc_job;

/* Each returns only what keeps it from filling in the report. They follow rc_job_open(). */
rc_status rc_job_test(rc_job *job, rc_error *err);
rc_status rc_job_update(rc_job *job, rc_error *err);

/* For those two. */

/* The command line's value, or else the case's. */
int rc_job_setting(const rc_job *job, int given, const char *key);
/* Prepares the world and lists the goldens. */
rc_status rc_job_open(rc_job *job, rc_error *err);
/* Adds a part to the outcome and the report. `exact` sets the tolerances aside. */
rc_status rc_job_add_part(rc_job *job, const char *run, bool exact, rc_case **out, rc_error *err);
/* Adds a line to what the part says of its failure, and keeps the worse status. */
void rc_part_fail(rc_case *part, rc_status status, const char *message);
/* Fails the part for goldens that nothing makes. */
rc_status rc_part_add_stale(rc_case *part, const rc_golden_list *stale, rc_error *err);
/* Adds the part "goldens", if the case's folder has stale pictures and they are this shard's to mind. */
rc_status rc_job_report_stale(rc_job *job, rc_error *err);
/* Appends the command that updates this case. */
void rc_job_append_command(const rc_job *job, rc_text *text);

/* Called on several threads. `scratch` is freed after each frame. */
typedef rc_status rc_frame_taker(rc_job *job, rc_arena *scratch, int frame, const rc_image *image,
                                 rc_case *part, rc_error *err);
/* Draws the job's frames with the C model. */
rc_status rc_job_draw(rc_job *job, rc_frame_taker *take, rc_case *part, rc_error *err);

struct rc_output;
/* Simulates the job's frames, and judges them and the timing. `golden` and `output` are as in rc_sim. */
rc_status rc_job_simulate(rc_job *job, const rc_folder *golden, const struct rc_output *output, rc_case *part,
                          rc_error *err);

#endif
