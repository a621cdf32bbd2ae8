/* Other programs, started with no shell. None outlives its arena, or this process. */
#ifndef RC_BASE_PROCESS_H
#define RC_BASE_PROCESS_H

#include "core/base/arena.h"
#include "core/base/progress.h"

#include <sys/types.h>

enum { RC_POLL_MS = 100, RC_FIRST_FEED_DESCRIPTOR = 5, RC_MAX_FEED_PIPES = 9 };

typedef struct rc_process {
    pid_t pid;
    int input, log, data; /* pipes: its standard input; its standard output and error; its descriptor 3 */
    int feeds[RC_MAX_FEED_PIPES]; /* pipes that it reads, from RC_FIRST_FEED_DESCRIPTOR on; writes to them do
                                     not wait */
    int lifeline;                 /* a pipe that is never written to */
    int status;                   /* as from waitpid() */
} rc_process;

typedef struct rc_launch {
    const char *const *argv;
    const char *directory, *scratch; /* where it runs, and its TMPDIR */
    const char *advice;              /* what to do if the program is missing */
    int feed_count;
    bool deep_stack; /* it gets more stack than usual */
} rc_launch;

rc_status rc_process_start(rc_arena *arena, const rc_launch *launch, rc_process **out, rc_error *err);
/* Kills it with all that it started, unless it has ended, and sets `status`. */
void rc_process_stop(rc_process *process);
/* The CPU time that it has had, without its children's; 0 once it is stopped. */
double rc_process_cpu_seconds(const rc_process *process);
/* Runs a program to its end and collects what it prints. Its own failure only clears *succeeded. */
rc_status rc_process_run(rc_arena *arena, const rc_launch *launch, const rc_progress *progress,
                         const char **printed, bool *succeeded, rc_error *err);

#endif
