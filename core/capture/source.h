/* A source gives a design's signals, clock by clock, and knows nothing of pictures. simulator/simulation.h
 * has the one that runs a simulator, and dump/dump.h the one that reads a waveform file. */
#ifndef RC_CAPTURE_SOURCE_H
#define RC_CAPTURE_SOURCE_H

#include "core/base/text.h"
#include "core/capture/signal/signal.h"

typedef struct rc_source rc_source;

/* The first member of each kind's own state. */
struct rc_source {
    const char *name;    /* for messages */
    const int *widths;   /* of the bench's signals */
    bool four_state;     /* false if it cannot show X or Z */
    int64_t first_cycle; /* of the first sample, which is the first clock after reset */
    int64_t failed_at;   /* the clock of the failure that was returned, if the source knows it; else -1 */
    bool ended;          /* no more samples will come */
    bool is_recording;   /* it ends by itself, however long its signals stay still */

    /* Waits a moment for the next samples, of which there may be none. They last until the next call. The
     * design's inputs are those of `frame`, and it runs at most `clocks` beyond the samples given so far. */
    rc_status (*read)(rc_source *source, int frame, int64_t clocks, rc_samples *out, rc_error *err);
    /* The CPU time that making the samples has taken so far. May be NULL. */
    double (*cpu_seconds)(const rc_source *source);
    /* If it has ended at a gap, goes on after that, from a new `first_cycle`. May be NULL. */
    rc_status (*resume)(rc_source *source, rc_error *err);
    /* Says why it has ended. */
    void (*explain_end)(rc_source *source, rc_error *err);
    /* Closes it. Fails if the design complained before the clock `end`. Without `wait`, it is not given the
     * time to end by itself. */
    rc_status (*finish)(rc_source *source, int64_t end, bool wait, rc_error *err);
    /* Passes on the design's warnings from before the clock `end`. */
    void (*warn)(rc_source *source, int64_t end, const rc_warnings *warnings);
    /* Adds keys to the run's report, and lines to its summary. May be NULL. */
    void (*conclude)(const rc_source *source, cJSON *details, rc_text *summary);
};

#endif
