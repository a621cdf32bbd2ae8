/* A parallel for loop, whose threads take indices from an atomic counter; and clocks to time it. */
#ifndef RC_BASE_PARALLEL_H
#define RC_BASE_PARALLEL_H

enum { RC_MAX_THREADS = 256 };

/* `thread` is below the count given to rc_parallel(), and picks that thread's own scratch memory. */
typedef void rc_task(void *context, int index, int thread);

/* Runs task(0) to task(count - 1), started in that order, on up to `threads` threads, the caller's among
 * them. Returns the CPU time of all of them in milliseconds. */
double rc_parallel(int threads, int count, rc_task *task, void *context);

/* The CPUs that this process may use. */
int rc_cpu_count(void);
double rc_thread_cpu_ms(void);
double rc_wall_seconds(void);

#endif
