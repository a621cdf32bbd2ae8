/* Cuts the clocks round one pixel out of a dump, which may be too large for a viewer. */
#ifndef RC_SIM_DEBUG_DUMP_WAVEFORM_H
#define RC_SIM_DEBUG_DUMP_WAVEFORM_H

#include "core/sim/debug/waveform.h"

/* Times stay as they are in the dump. */
rc_status rc_dump_write_waveform(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                                 int64_t cycle, const rc_progress *progress, rc_error *err);

#endif
