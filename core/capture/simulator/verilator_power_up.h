/* The states that a design starts in under Verilator, if its bench has "power_up": "random". */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_POWER_UP_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_POWER_UP_H

#include "core/capture/simulator/compiler.h"

typedef enum rc_power_up_kind { RC_ALL_ZEROS, RC_ALL_ONES, RC_SEEDED, RC_POWER_UP_KINDS } rc_power_up_kind;

/* It is that of the variables numbered below `limit`, except those of `left_out`. The others start at 0. */
typedef struct rc_power_up_state {
    rc_power_up_kind kind;
    size_t limit;
    const size_t *left_out;
    size_t left_out_count;
} rc_power_up_state;

typedef struct rc_variable {
    const char
        *path; /* from the top module's name on; NULL for an x in the source, or an index out of range */
    bool is_memory;
} rc_variable;

typedef RC_LIST(rc_variable) rc_variables;

/* The same build, to be run from that state. */
rc_status rc_verilator_power_up(rc_arena *arena, const rc_build *build, const rc_power_up_state *state,
                                const rc_build **out, rc_error *err);
/* By their numbers. A run with a `limit` of 0 must have come first, as that lists them. */
rc_status rc_verilator_variables(rc_arena *arena, const rc_build *build, rc_variables *out, rc_error *err);

#endif
