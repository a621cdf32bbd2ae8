/* What a design's sources need around them, going by their text. */
#ifndef RC_SIM_INIT_DEPENDENCY_SCAN_H
#define RC_SIM_INIT_DEPENDENCY_SCAN_H

#include "core/capture/bench.h"
#include "core/sim/init/notes.h"

/* Sets the bench's `sources`, `include` and `directory`, as real paths. A folder among `paths` is an include
 * folder. `directory` stays NULL if no memory file is found. `needed` gets the sources that `top` may use. */
rc_status rc_scan_dependencies(rc_arena *arena, const rc_strings *paths, const rc_init_notes *notes,
                               rc_bench *bench, rc_strings *needed, rc_error *err);

#endif
