/* What a VHDL design's sources need around them, going by their text. */
#ifndef RC_SIM_INIT_VHDL_SCAN_H
#define RC_SIM_INIT_VHDL_SCAN_H

#include "core/capture/bench.h"
#include "core/sim/init/notes.h"

bool rc_has_vhdl_file(const rc_strings *paths);
/* Sets the bench's `sources` to the files that its `top` uses, and its `directory` if they read a file that
 * is found. All are real paths. */
rc_status rc_scan_vhdl(rc_arena *arena, const rc_strings *paths, const rc_init_notes *notes, rc_bench *bench,
                       rc_error *err);

#endif
