/* One run of a compiled design, which yields its frames in turn. */
#ifndef RC_SIM_CAPTURE_H
#define RC_SIM_CAPTURE_H

#include "core/compare/tally.h"
#include "core/sim/build.h"
#include "core/sim/timing.h"

typedef struct rc_capture rc_capture;

/* Valid until the next frame is asked for. */
typedef struct rc_captured {
    const rc_image *image;
    rc_capture_facts facts;
} rc_captured;

/* `bench` may differ from the one that was built in its directory and its stimulus. `timeout` is the seconds
 * that a frame may take, or 0. The watcher is told the part of the current frame that is done. */
rc_status rc_capture_start(rc_arena *arena, const rc_build *build, const rc_bench *bench, double timeout,
                           const rc_watcher *watcher, rc_capture **out, rc_error *err);
rc_status rc_capture_next(rc_capture *capture, rc_captured *out, rc_error *err);
/* Ends the simulation. Its frames count only if this succeeds. */
rc_status rc_capture_finish(rc_capture *capture, rc_video_timing *timing, rc_error *err);

#endif
