/* How a long job reports its progress and learns that it should stop. */
#ifndef RC_RENDER_WATCHER_H
#define RC_RENDER_WATCHER_H

#include <stdatomic.h>
#include <stdbool.h>

/* Any member may be NULL. */
typedef struct rc_watcher {
    /* `done` counts frames, and parts of one. Never called by two threads at once. */
    void (*progress)(void *context, double done, int total);
    void *context;
    const atomic_int *stop;
} rc_watcher;

static inline bool rc_watcher_stopped(const rc_watcher *watcher)
{
    return watcher->stop && atomic_load(watcher->stop);
}

static inline void rc_watcher_tell(const rc_watcher *watcher, double done, int total)
{
    if (watcher->progress)
        watcher->progress(watcher->context, done, total);
}

#define rc_interrupted(err) rc_bad_surroundings(err, "interrupted; the frames written so far are whole")

#endif
