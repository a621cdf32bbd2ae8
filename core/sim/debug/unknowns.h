/* Finds the registers that reset leaves unknown. */
#ifndef RC_SIM_DEBUG_UNKNOWNS_H
#define RC_SIM_DEBUG_UNKNOWNS_H

#include "core/sim/debug/replay.h"

/* Paths start with the top module's name. In `feeding`, a register comes before those that it feeds. */
typedef struct rc_unknowns {
    rc_strings feeding, others; /* registers that lead to the picture, and the rest */
    rc_strings memories;        /* that lead to the pins, and have an unknown word */
    bool is_vhdl;
    bool has_explicit_x; /* an x in the source, or an index out of range, is known to lead to the pins */
    bool is_partial;     /* the search was ended before it had them all */
} rc_unknowns;

/* `cycle` is that of the first unknown pixel, or -1 if a sync is unknown. */
rc_status rc_unknowns_find(rc_arena *arena, const rc_bench *bench, int64_t cycle, const rc_progress *progress,
                           rc_unknowns *out, rc_error *err);
/* Appends lines that name them, and the cure. */
void rc_unknowns_describe(const rc_unknowns *unknowns, rc_text *text);
/* Adds the keys "unknown_registers" and "unknown_memories". */
void rc_unknowns_to_json(const rc_unknowns *unknowns, cJSON *report);

#endif
