/* Capture gets frames out of a design. A bench (bench.h) names the design and its signals. A source
 * (source.h) samples those signals at each clock, and a decoder (decoder.h) makes frames of them. Neither
 * knows the other's kind: this file passes samples from the one to the other. */
#ifndef RC_CAPTURE_CAPTURE_H
#define RC_CAPTURE_CAPTURE_H

#include "core/base/progress.h"
#include "core/capture/bench.h"
#include "core/capture/source.h"

typedef struct rc_capture rc_capture;

typedef struct rc_capture_options {
    double timeout;              /* the seconds that a frame may take, or 0 */
    const rc_progress *progress; /* is told the part of the coming frame that is done */
    const rc_warnings *warnings; /* may be NULL */
} rc_capture_options;

rc_status rc_capture_start(rc_arena *arena, const rc_bench *bench, rc_source *source,
                           const rc_capture_options *options, rc_capture **out, rc_error *err);
/* A failure that follows a violation of the decoder's protocol is put down to that, and is RC_MISMATCH. */
rc_status rc_capture_next(rc_capture *capture, rc_captured *out, rc_error *err);
/* Runs on through what follows the last frame, such as its blanking, and closes the source. The frames count
 * only if this succeeds. */
rc_status rc_capture_finish(rc_capture *capture, rc_decoder_report *out, rc_error *err);
/* After a failure: whether a signal other than colour was X or Z, or may be held still by one, which `if`
 * reads as false. */
bool rc_capture_control_may_be_unknown(const rc_capture *capture);
const rc_decoder *rc_capture_decoder(const rc_capture *capture);

#endif
