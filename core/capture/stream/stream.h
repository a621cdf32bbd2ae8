/* The stream decoder makes frames of pixels that pass with `valid` and `ready`, in reading order. It holds
 * the design to the handshake rules of AXI4-Stream, and to the marks of its video profile: TUSER on a
 * picture's first pixel, and TLAST on a line's last. */
#ifndef RC_CAPTURE_STREAM_STREAM_H
#define RC_CAPTURE_STREAM_STREAM_H

#include "core/capture/decoder.h"
#include "core/capture/stream/settings.h"

extern const rc_decoder_kind rc_stream_decoder_kind;

#endif
