/* Takes a raster's pixels, a clock at a time. The first four are the functions of rc_decoder_kind. */
#ifndef RC_CAPTURE_VIDEO_RECEIVER_H
#define RC_CAPTURE_VIDEO_RECEIVER_H

#include "core/capture/video/state.h"

rc_status rc_receiver_create(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                             rc_decoder **out, rc_error *err);
int64_t rc_receiver_safe_clocks(const rc_decoder *decoder);
rc_status rc_receiver_feed(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err);
rc_captured rc_receiver_frame(const rc_decoder *decoder);
/* Whether the ticks have stopped for so long that draining gives up. */
bool rc_receiver_has_stopped_ticking(const rc_video_decoder *decoder);

#endif
