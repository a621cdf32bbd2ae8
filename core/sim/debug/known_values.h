/* Which variables of a VCD file ever have a value with no X or Z bit. */
#ifndef RC_SIM_DEBUG_KNOWN_VALUES_H
#define RC_SIM_DEBUG_KNOWN_VALUES_H

#include "core/capture/dump/scanner.h"

/* Reads the changes from the end of the header up to the time `end`. `*known` has a flag for each code. */
rc_status rc_vcd_find_known(rc_vcd_scanner *scanner, rc_strings codes, double end, bool **known,
                            rc_error *err);
/* The full paths of the variables that have no such value before `end`, in a file that Icarus wrote. */
rc_status rc_vcd_never_known(rc_arena *arena, const char *path, double end, const rc_progress *progress,
                             rc_strings *out, rc_error *err);

#endif
