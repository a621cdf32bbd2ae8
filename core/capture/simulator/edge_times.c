#include "core/capture/simulator/edge_times.h"

#include "core/base/numbers.h"

#include <math.h>

int64_t rc_cycle_at(const rc_harness *harness, const rc_known_edge *latest, int64_t picoseconds)
{
    if (!rc_has_free_clocks(harness))
        return RC_MAX(rc_ceil_div(picoseconds - RC_START_PS, RC_PERIOD_PS) - 1, 0);
    if (picoseconds <= latest->time)
        return RC_MAX(latest->cycle, 0);
    /* Edges are rounded to picoseconds, so a period is not exact. */
    const double periods = latest->period > 0 ? (double)(picoseconds - latest->time - 2) / latest->period : 1;
    return latest->cycle + (int64_t)RC_CLAMP(ceil(periods - 1e-3), 1, RC_EDGES_PER_NOTE);
}

int64_t rc_still_picoseconds(const rc_harness *harness)
{
    return RC_HALF_SECOND_PS / rc_input_map_slowest_hz(&harness->inputs) * 2 * RC_STILL_PERIODS;
}
