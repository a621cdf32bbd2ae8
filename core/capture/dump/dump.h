/* The source that reads a simulation which someone else ran, from its VCD or FST file. The text is read as a
 * stream: input.h gives its bytes, scanner.h its words, header.h its variables and changes.h their values.
 * scope.h makes nets of the variables, and clocks.h samples them at the clock's edges. */
#ifndef RC_CAPTURE_DUMP_DUMP_H
#define RC_CAPTURE_DUMP_DUMP_H

#include "core/base/progress.h"
#include "core/capture/bench.h"
#include "core/capture/source.h"

/* Reads up to the end of reset. `timeout` is the seconds for which a pipe may be silent, or 0. */
rc_status rc_dump_open(rc_arena *arena, const rc_bench *bench, double timeout, const rc_progress *progress,
                       rc_source **out, rc_error *err);

#endif
