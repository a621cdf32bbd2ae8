/* The part of the decoder that finds where lines and pictures start, and how large they are. */
#ifndef RC_CAPTURE_VIDEO_FRAMING_H
#define RC_CAPTURE_VIDEO_FRAMING_H

#include "core/capture/video/state.h"

/* The pixels by which reset may lengthen a line, where it holds `enable` high. */
enum { RC_MAX_HELD = 16 };

/* Makes room for a frame, or for a line if a standard mode has yet to give the size. */
rc_status rc_framing_start(rc_video_decoder *decoder, rc_error *err);
/* Call it when any pin but the colours has changed. */
rc_status rc_framing_take_controls(rc_video_decoder *decoder, rc_logic controls, rc_error *err);
/* Call it at the tick `line_due`. */
rc_status rc_framing_end_back_porch(rc_video_decoder *decoder, rc_error *err);
rc_status rc_framing_refuse_long_line(const rc_video_decoder *decoder, rc_error *err);

#endif
