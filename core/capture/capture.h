/* One run of a compiled design, which yields its frames in turn. */
#ifndef RC_CAPTURE_CAPTURE_H
#define RC_CAPTURE_CAPTURE_H

#include "core/capture/simulator/build.h"
#include "core/capture/video/decoder.h"

typedef struct rc_capture rc_capture;

/* `bench` may differ from the one that was built in its directory and its stimulus. `timeout` is the seconds
 * that a frame may take, or 0. The progress callback is told the part of the current frame that is done. */
rc_status rc_capture_start(rc_arena *arena, const rc_build *build, const rc_bench *bench, double timeout,
                           const rc_progress *progress, rc_capture **out, rc_error *err);
rc_status rc_capture_next(rc_capture *capture, rc_captured *out, rc_error *err);
/* Whether a pin that frames the picture was X or Z at the latest clock, or may be held still by
 * one, which `if` reads as false. */
bool rc_capture_sync_may_be_unknown(const rc_capture *capture);
/* Ends the simulation. Its frames count only if this succeeds. */
rc_status rc_capture_finish(rc_capture *capture, rc_measured *measured, rc_error *err);
/* Builds the bench with Icarus and runs it through one frame, for what its `watch` writes. */
rc_status rc_capture_run_one_frame(rc_arena *arena, const rc_bench *bench, const rc_progress *progress,
                                   rc_error *err);

typedef struct rc_tap {
    void (*take)(void *context, const rc_sample *samples, size_t count);
    void *context;
    double deadline; /* in rc_wall_seconds() */
} rc_tap;

/* In place of frames: runs `clocks` more, or until the deadline, and hands over the pins as they are. */
rc_status rc_capture_tap(rc_capture *capture, int64_t clocks, const rc_tap *tap, rc_error *err);

#endif
