/* Reads a dump clock by clock: finds the rising edges of a bench's `clock`, and gives the nets that its
 * signals use as they were before anything changed at each edge's time. */
#ifndef RC_CAPTURE_DUMP_CLOCKS_H
#define RC_CAPTURE_DUMP_CLOCKS_H

#include "core/capture/bench.h"
#include "core/capture/dump/changes.h"
#include "core/capture/dump/scope.h"
#include "core/capture/signal/sampler.h"

typedef enum rc_dump_event {
    RC_DUMP_CLOCK, /* a rising edge */
    RC_DUMP_WAIT,  /* nothing yet */
    RC_DUMP_STEP,  /* a time with no edge; only with `every_step` */
    RC_DUMP_GAP,   /* $dumpoff */
    RC_DUMP_END
} rc_dump_event;

/* Where a variable's bits go in a record. */
typedef struct rc_dump_field {
    const rc_vcd_variable *variable;
    int offset, width;
} rc_dump_field;

typedef struct rc_dump_clocks {
    rc_vcd_scanner scanner;
    rc_vcd_header header;
    rc_vcd_changes changes;
    rc_dump_scope scope;
    /* Its signals are the decoder's, then the clock, then the resets. A reset that is a preset's guess, and
     * is not in the dump, has no bits. */
    rc_sampler sampler;
    int clock_signal;
    size_t clock_words; /* of the records of one clock */
    bool every_step;

    int64_t cycle;       /* of the next edge; the dump's first is 0 */
    double edge_time;    /* of the latest, in the dump's unit */
    double unknown_time; /* when the clock was first X or Z after it had run, or -1 */

    RC_LIST(rc_dump_field) fields;
    rc_logic *now, *before, *before_fall; /* records: so far; at the end of the step before; at a fall */
    rc_logic **scratch;
    int clock_bit;    /* its place in a record; -1 if it is no plain bit */
    int level;        /* the clock's latest known one, or -1 */
    bool dirty, fell; /* in this step; since the latest rise */
    bool in_gap;
} rc_dump_clocks;

/* Reads the header, and checks the bench against it. The header is also written to `copy`, unless NULL. */
rc_status rc_dump_clocks_open(rc_arena *arena, const rc_bench *bench, double timeout,
                              const rc_progress *progress, FILE *copy, rc_dump_clocks **out, rc_error *err);
/* For RC_DUMP_CLOCK it fills in `clock_words` of `records`. */
rc_status rc_dump_clocks_next(rc_dump_clocks *clocks, rc_logic *records, rc_dump_event *out, rc_error *err);
/* A signal of one bit, in a record. */
rc_logic rc_dump_clocks_bit(const rc_dump_clocks *clocks, int signal, const rc_logic *record);
/* Reads a dump for the times of some edges, whose `cycles` are in order. One past its end gets the last time.
 */
rc_status rc_dump_find_edges(const rc_bench *bench, const rc_progress *progress, const int64_t *cycles,
                             int count, double *times, rc_error *err);
/* A time in the dump's unit, as text. */
rc_text rc_dump_time(const rc_dump_clocks *clocks, double time);

#endif
