/* Tells a design that will never show a picture from one that is slow. */
#ifndef RC_CAPTURE_VIDEO_WATCHDOG_H
#define RC_CAPTURE_VIDEO_WATCHDOG_H

#include "core/capture/video/state.h"

/* The `check_alive` of rc_decoder_kind. */
rc_status rc_watchdog_check(rc_decoder *decoder, double seconds, rc_error *err);

#endif
