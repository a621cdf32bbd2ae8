/* A pixel of a captured frame, and the clock that showed it. */
#ifndef RC_SIM_DEBUG_PIXEL_CYCLE_H
#define RC_SIM_DEBUG_PIXEL_CYCLE_H

#include "core/capture/capture.h"

/* Starts as {0}. */
typedef struct rc_pixel_cycle {
    bool found;
    int frame, x, y;
    int64_t cycle;
} rc_pixel_cycle;

/* `pixel` is a column and a row. */
rc_status rc_pixel_cycle_at(const rc_captured *captured, int frame, const int *pixel, rc_pixel_cycle *out,
                            rc_error *err);
/* The one in the earlier frame. */
rc_pixel_cycle rc_pixel_cycle_earlier(rc_pixel_cycle a, rc_pixel_cycle b);

#endif
