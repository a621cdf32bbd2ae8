/* The Verilog that runs the harness under Icarus; harness.h has the protocol. */
#ifndef RC_CAPTURE_SIMULATOR_ICARUS_DRIVER_H
#define RC_CAPTURE_SIMULATOR_ICARUS_DRIVER_H

#include "core/capture/simulator/compiler.h"

/* An rc_file_filler whose content is an rc_harness. */
rc_status rc_icarus_write_driver(FILE *file, const void *content, rc_error *err);

/* With `clocks`, the driver prints "@rendercli edge CYCLE TIME" every few clocks. Times are picoseconds. */
typedef struct rc_known_edge {
    int64_t cycle, time; /* -1 and 0 before the first */
    double period;       /* since the one before; 0 if not known */
} rc_known_edge;

/* The clock whose rising edge comes at the time of one of Icarus's messages, or next after it. */
int64_t rc_icarus_cycle_at(const rc_build *build, const rc_known_edge *latest, int64_t time);

#endif
