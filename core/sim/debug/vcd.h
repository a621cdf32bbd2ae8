/* Reads a value change dump, as Icarus writes it. */
#ifndef RC_SIM_DEBUG_VCD_H
#define RC_SIM_DEBUG_VCD_H

#include "core/capture/bench.h"

/* The full paths of the variables that have an X or Z bit in each of their values before the time `end`. */
rc_status rc_vcd_never_known(rc_arena *arena, const char *dump, int64_t end, rc_strings *out, rc_error *err);

#endif
