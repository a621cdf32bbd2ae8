/* Several pixels in one beat of a stream. A bench names the first pixel's colours, and the others follow at
 * higher bits of the same nets. */
#ifndef RC_CAPTURE_SIGNAL_BEAT_H
#define RC_CAPTURE_SIGNAL_BEAT_H

#include "core/capture/signal/expression.h"
#include "core/capture/signal/signal.h"

enum { RC_MAX_PIXELS_PER_BEAT = 64 };

/* The keys, for the table of a stream or a feed. */
// clang-format off
#define RC_BEAT_FIELDS \
    {"pixels_per_beat", RC_INTEGER(1, RC_MAX_PIXELS_PER_BEAT), "1", \
     "The colours name the first pixel, and the others follow at higher bits."}, \
    {"pixel_stride", RC_INTEGER(1, 4096), NULL, \
     "Bits from one pixel of a beat to the next. Without it, as many as the first pixel spans."}
// clang-format on

/* Copies `signals`, whose first three are the colours, and appends three for each further pixel that `object`
 * asks for. */
rc_status rc_beat_signals(rc_arena *arena, const cJSON *object, rc_signals signals, rc_signals *out,
                          rc_error *err);
/* Parses each of the signals, and checks its width. One that the bench leaves out has no bits. */
rc_status rc_signals_parse(rc_arena *arena, const rc_json *file, rc_signals signals, const rc_nets *nets,
                           rc_expression **out, rc_error *err);

#endif
