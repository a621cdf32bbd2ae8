/* Finds where a design's clocks come from. A reader of a netlist says which wires are joined by ports (a
 * union-find structure), which are plain copies of others, and which trigger its blocks. Each trigger is then
 * followed back to an input, or to a net that nothing drives. Gates and registers end the search. */
#ifndef RC_CAPTURE_SIMULATOR_CLOCK_TRACE_H
#define RC_CAPTURE_SIMULATOR_CLOCK_TRACE_H

#include "core/base/text.h"

/* Starts as {0}. A reader fills in the first five fields, before or after joining. */
typedef struct rc_wire {
    const char *path;       /* must outlast the results; NULL if a bench cannot name it */
    struct rc_wire *source; /* it is that wire, buffered or inverted, or some of its bits */
    bool is_select;         /* only some bits of the source */
    bool is_input;          /* of the top module */
    bool driven;            /* by anything but a source */
    struct rc_wire *joined, *next;
    size_t clocked_blocks;
} rc_wire;

typedef RC_LIST(rc_wire *) rc_wires;

/* A block that waits for edges. If it has several triggers, those that it reads are asynchronous resets. */
typedef struct rc_clocked_block {
    rc_wires triggers, reads;
} rc_clocked_block;

/* Starts as {.arena = arena}. */
typedef struct rc_clock_trace {
    rc_arena *arena;
    rc_wire *wires;
    RC_LIST(rc_clocked_block) blocks;
} rc_clock_trace;

rc_status rc_clock_trace_add_wire(rc_clock_trace *trace, rc_wire **out, rc_error *err);
void rc_wire_join(rc_wire *a, rc_wire *b);
/* The lists grow in `arena`, and are sorted by name. */
rc_status rc_clock_trace_finish(rc_clock_trace *trace, rc_arena *arena, rc_strings *inputs,
                                rc_strings *undriven, rc_error *err);

#endif
