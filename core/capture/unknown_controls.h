/* X and Z on the signals that say when and where a pixel comes. A decoder reads them as 0, as `if` does, but
 * never in silence. */
#ifndef RC_CAPTURE_UNKNOWN_CONTROLS_H
#define RC_CAPTURE_UNKNOWN_CONTROLS_H

#include "core/capture/decoder.h"

/* Starts with the first two members alone. */
typedef struct rc_unknown_controls {
    const rc_signal *signals;
    rc_unknown_rule rule;
    unsigned settled; /* a bit for each signal that has been known, or that has to be */
    struct {
        const rc_signal *signal; /* the first */
        int64_t cycle, count;
    } tolerated;
} rc_unknown_controls;

/* `unknown` has a bit for each signal that is unknown at the decoder's clock. That is a violation, unless the
 * signal has yet to settle or the bench lets unknowns pass. */
void rc_unknown_controls_note(rc_unknown_controls *controls, rc_decoder *decoder, unsigned unknown);
/* Warns of those that were no violation. */
void rc_unknown_controls_warn(const rc_unknown_controls *controls, const rc_warnings *warnings);

/* Call it at each clock. `read` has a bit for each signal that counts at this clock. */
static inline void rc_unknown_controls_check(rc_unknown_controls *controls, rc_decoder *decoder,
                                             unsigned read, unsigned unknown)
{
    decoder->unknown_control = unknown;
    if (unknown)
        rc_unknown_controls_note(controls, decoder, unknown);
    controls->settled |= read & ~unknown;
}

#endif
