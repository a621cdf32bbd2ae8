/* Tells a design that will never show a picture from one that is slow. */
#ifndef RC_CAPTURE_VIDEO_WATCHDOG_H
#define RC_CAPTURE_VIDEO_WATCHDOG_H

#include "core/capture/video/decoder.h"

/* For hsync, vsync and enable. Starts as {0}, but for `grace`. */
typedef struct rc_stall_watch {
    int64_t edges[3];
    double moved[3]; /* when each was last seen to move */
    double ready;    /* when no picture had last been skipped */
    double grace;    /* further seconds that a design is known to need before it is ready */
} rc_stall_watch;

/* `seconds` is how long the simulation has run. */
rc_status rc_stall_check(rc_stall_watch *watch, const rc_decoder *decoder, double seconds, rc_error *err);

#endif
