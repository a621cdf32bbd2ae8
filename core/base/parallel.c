#include "core/base/parallel.h"

#include "core/base/numbers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

typedef struct queue {
    atomic_int next;
    int count;
    rc_task *task;
    void *context;
} queue;

typedef struct worker {
    pthread_t handle;
    queue *tasks;
    int thread;
    double cpu_ms;
} worker;

static void *run_tasks(void *argument)
{
    worker *self = argument;
    queue *tasks = self->tasks;
    const double start = rc_thread_cpu_ms();
    for (int index; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->task(tasks->context, index, self->thread);
    self->cpu_ms = rc_thread_cpu_ms() - start;
    return NULL;
}

double rc_parallel(int threads, int count, rc_task *task, void *context)
{
    queue tasks = {.count = count, .task = task, .context = context};
    worker workers[RC_MAX_THREADS];
    const int wanted = RC_MIN(RC_MIN(threads, count), RC_MAX_THREADS);
    int started = 1;
    /* A thread that cannot start leaves its share to the others. */
    for (; started < wanted; started++) {
        workers[started] = (worker){.tasks = &tasks, .thread = started};
        if (pthread_create(&workers[started].handle, NULL, run_tasks, &workers[started]) != 0)
            break;
    }
    workers[0] = (worker){.tasks = &tasks};
    run_tasks(&workers[0]);

    double cpu_ms = workers[0].cpu_ms;
    for (int i = 1; i < started; i++) {
        pthread_join(workers[i].handle, NULL);
        cpu_ms += workers[i].cpu_ms;
    }
    return cpu_ms;
}

int rc_cpu_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return (int)RC_CLAMP(count, 1, RC_MAX_THREADS);
}

static double seconds_of(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double rc_thread_cpu_ms(void)
{
    return seconds_of(CLOCK_THREAD_CPUTIME_ID) * 1e3;
}

double rc_wall_seconds(void)
{
    return seconds_of(CLOCK_MONOTONIC);
}
