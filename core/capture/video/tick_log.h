/* A raster's timing is counted in ticks: the clocks that `pixel_enable` lets through, or whole TMDS symbols.
 * Messages name real clocks, so this keeps the clock of each recent tick at which something happened. */
#ifndef RC_CAPTURE_VIDEO_TICK_LOG_H
#define RC_CAPTURE_VIDEO_TICK_LOG_H

#include <stdint.h>

/* Enough for the edges of two of the tallest pictures. */
enum { RC_TICK_LOG_SIZE = 1 << 15 };

/* Starts as {0}. */
typedef struct rc_tick_log {
    struct {
        int64_t tick, cycle;
    } ring[RC_TICK_LOG_SIZE];
    int64_t count;
} rc_tick_log;

/* In both, `log` is NULL where every clock is a tick. */
void rc_tick_log_add(rc_tick_log *log, int64_t tick, int64_t cycle);
/* The clock of the latest entry at or before `tick`, or else of the oldest. */
int64_t rc_tick_log_cycle(const rc_tick_log *log, int64_t tick);

#endif
