/* When the clock rises under the drivers for Icarus and GHDL, whose messages give a time and not a clock. */
#ifndef RC_CAPTURE_SIMULATOR_EDGE_TIMES_H
#define RC_CAPTURE_SIMULATOR_EDGE_TIMES_H

#include "core/capture/simulator/harness.h"

/* Without `clocks`, the clock first rises a period after the start. */
enum { RC_START_PS = 4000, RC_PERIOD_PS = 40000, RC_INPUT_DELAY_PS = 2000 };
enum { RC_EDGES_PER_NOTE = 16 };

#define RC_HALF_SECOND_PS INT64_C(500000000000)

/* With `clocks`, a driver prints "@rendercli edge CYCLE TIME" at least every RC_EDGES_PER_NOTE clocks. Times
 * are picoseconds. */
typedef struct rc_known_edge {
    int64_t cycle, time; /* -1 and 0 before the first */
    double period;       /* since the one before; 0 if not known */
} rc_known_edge;

static inline bool rc_has_free_clocks(const rc_harness *harness)
{
    return harness->bench->stimulus.clocks->child != NULL;
}

/* The clock whose rising edge comes at that time, or next after it. */
int64_t rc_cycle_at(const rc_harness *harness, const rc_known_edge *latest, int64_t picoseconds);
/* For how long a clock that the design makes may stand still before the driver takes note. */
int64_t rc_still_picoseconds(const rc_harness *harness);

#endif
