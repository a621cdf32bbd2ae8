/* Works out a decoder's signals from whole nets. So a source needs to know nothing of expressions, and a
 * simulator spends no time on them: slicing would take Icarus a fifth of a small design's time. */
#ifndef RC_CAPTURE_SIGNAL_SAMPLER_H
#define RC_CAPTURE_SIGNAL_SAMPLER_H

#include "core/capture/signal/expression.h"
#include "core/capture/signal/signal.h"

typedef struct rc_sampled_net {
    const rc_net *net;
    int offset; /* of its lowest bit in a record */
} rc_sampled_net;

/* A record is one clock's values of the nets that the signals use, side by side. */
typedef struct rc_sampler {
    RC_LIST(rc_sampled_net) nets; /* from a record's lowest bits up */
    int record_bits;
    size_t record_words;
    int signal_count;
    rc_expression *expressions;
    int *widths; /* of each signal; 0 if the bench leaves it out */
} rc_sampler;

/* Checks the signals against the design's nets. `file` is their bench, for messages. */
rc_status rc_sampler_create(rc_arena *arena, const rc_json *file, rc_signals signals, const rc_nets *nets,
                            rc_sampler *out, rc_error *err);
/* Room for the values of `capacity` clocks. */
rc_status rc_sampler_allocate(rc_arena *arena, const rc_sampler *sampler, size_t capacity, rc_logic ***out,
                              rc_error *err);
/* Fills in `values`, which the samples then point at. */
rc_samples rc_sampler_evaluate(const rc_sampler *sampler, const rc_logic *records, size_t count,
                               rc_logic *const *values);

#endif
