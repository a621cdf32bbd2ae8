/* Names the registers of a dump that may be behind unknown values. */
#ifndef RC_SIM_DEBUG_DUMP_UNKNOWNS_H
#define RC_SIM_DEBUG_DUMP_UNKNOWNS_H

#include "core/base/progress.h"
#include "core/capture/bench.h"

/* Those below the bench's `top` that have not once been known before the clock `cycle`, or with -1 in all of
 * the dump. A dump has no netlist, so which of them feed the picture cannot be told. */
void rc_dump_name_unknowns(const rc_bench *bench, int64_t cycle, const rc_progress *progress, cJSON *report,
                           rc_text *text);

#endif
