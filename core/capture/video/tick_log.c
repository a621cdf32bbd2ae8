#include "core/capture/video/tick_log.h"

#include "core/base/numbers.h"

void rc_tick_log_add(rc_tick_log *log, int64_t tick, int64_t cycle)
{
    if (!log)
        return;
    log->ring[log->count % RC_TICK_LOG_SIZE].tick = tick;
    log->ring[log->count++ % RC_TICK_LOG_SIZE].cycle = cycle;
}

int64_t rc_tick_log_cycle(const rc_tick_log *log, int64_t tick)
{
    if (!log || log->count == 0)
        return tick;
    int64_t i = log->count - 1;
    while (i > RC_MAX(log->count - RC_TICK_LOG_SIZE, 0) && log->ring[i % RC_TICK_LOG_SIZE].tick > tick)
        i--;
    return log->ring[i % RC_TICK_LOG_SIZE].cycle;
}
