/* Finds the registers of a VHDL design that reset leaves unknown. */
#ifndef RC_SIM_DEBUG_GHDL_UNKNOWNS_H
#define RC_SIM_DEBUG_GHDL_UNKNOWNS_H

#include "core/base/progress.h"
#include "core/capture/bench.h"

/* Paths start with the top's name. */
typedef struct rc_unknown_net {
    const char *path;
    bool feeds, is_memory;
} rc_unknown_net;

typedef RC_LIST(rc_unknown_net) rc_unknown_nets;

/* Those that are unknown in every clock from the end of reset to `last`, each after those that feed it.
 * `feeds` says whether one leads to the colours, or without `colors` to the decoder's other signals. */
rc_status rc_ghdl_find_unknowns(rc_arena *arena, const rc_bench *bench, int64_t last, bool colors,
                                const rc_progress *progress, rc_unknown_nets *out, rc_error *err);

#endif
