/* How a long job reports its progress and learns that it should stop. */
#ifndef RC_BASE_PROGRESS_H
#define RC_BASE_PROGRESS_H

#include <stdatomic.h>
#include <stdbool.h>

/* Any member may be NULL. */
typedef struct rc_progress {
    /* `done` counts frames, and parts of one. Never called by two threads at once. */
    void (*report)(void *context, double done, int total);
    void *context;
    const atomic_int *stop;
} rc_progress;

static inline bool rc_progress_cancelled(const rc_progress *progress)
{
    return progress->stop && atomic_load(progress->stop);
}

static inline void rc_progress_report(const rc_progress *progress, double done, int total)
{
    if (progress->report)
        progress->report(progress->context, done, total);
}

#define rc_interrupted(err) rc_environment_error(err, "interrupted; the frames written so far are whole")

#endif
