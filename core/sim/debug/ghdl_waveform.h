/* Writes the clocks round one pixel of a VHDL design as a waveform. */
#ifndef RC_SIM_DEBUG_GHDL_WAVEFORM_H
#define RC_SIM_DEBUG_GHDL_WAVEFORM_H

#include "core/sim/debug/waveform.h"

rc_status rc_ghdl_write_waveform(rc_arena *arena, const rc_waveform *waveform, const rc_bench *bench,
                                 int64_t cycle, double timeout, const rc_progress *progress, rc_error *err);

#endif
