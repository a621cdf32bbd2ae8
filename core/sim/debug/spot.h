/* A pixel of a captured frame, and the clock that showed it. */
#ifndef RC_SIM_DEBUG_SPOT_H
#define RC_SIM_DEBUG_SPOT_H

#include "core/sim/run/capture.h"

/* Starts as {0}. */
typedef struct rc_spot {
    bool found;
    int frame, x, y;
    int64_t cycle;
} rc_spot;

/* `pixel` is a column and a row. */
rc_status rc_spot_at(const rc_captured *captured, int frame, const int *pixel, rc_spot *out, rc_error *err);
rc_spot rc_spot_first_unknown(const rc_captured *captured, int frame);
/* The one in the earlier frame. */
rc_spot rc_spot_earlier(rc_spot a, rc_spot b);

#endif
