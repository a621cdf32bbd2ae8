/* The framebuffer decoder stands in for the memory behind a design's write port. A frame is that memory when
 * `done` rises, or after as many writes as it has pixels. memory.h has what it shares with the LCD decoder.
 */
#ifndef RC_CAPTURE_FRAMEBUFFER_FRAMEBUFFER_H
#define RC_CAPTURE_FRAMEBUFFER_FRAMEBUFFER_H

#include "core/capture/decoder.h"

extern const rc_type rc_framebuffer_type;
extern const rc_decoder_kind rc_framebuffer_decoder_kind;

#endif
