#include "core/capture/unknown_controls.h"

#include <inttypes.h>

void rc_unknown_controls_note(rc_unknown_controls *controls, rc_decoder *decoder, unsigned unknown)
{
    const unsigned failing = controls->rule == RC_UNKNOWN_FAIL ? unknown & controls->settled : 0;
    const rc_signal *signal = &controls->signals[__builtin_ctz(failing ? failing : unknown)];
    if (failing) {
        rc_decoder_note_violation(decoder, decoder->cycle, "%s (%s) is unknown (X or Z)", signal->name,
                                  signal->expression->valuestring);
    } else if (controls->tolerated.count++ == 0) {
        controls->tolerated.signal = signal;
        controls->tolerated.cycle = decoder->cycle;
    }
}

void rc_unknown_controls_warn(const rc_unknown_controls *controls, const rc_warnings *warnings)
{
    const rc_signal *signal = controls->tolerated.signal;
    if (signal)
        rc_warn(warnings,
                "%s (%s) is unknown (X or Z) at clock %" PRId64
                ", and was passed over; clocks like that: %" PRId64,
                signal->name, signal->expression->valuestring, controls->tolerated.cycle,
                controls->tolerated.count);
}
