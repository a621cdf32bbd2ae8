/* The video decoder makes frames of a raster's syncs, data enable and colours, as a monitor would. It also
 * measures the timing of every line and frame, and recognises the VESA DMT and CEA-861 modes.
 *
 * settings.h has what a bench says, and state.h the state of a run. framing.c finds where lines and pictures
 * start, receiver.c takes their pixels, meter.c measures, and findings.c holds the result to the bench.
 * tmds.c first makes those pins of DVI or HDMI. */
#ifndef RC_CAPTURE_VIDEO_VIDEO_H
#define RC_CAPTURE_VIDEO_VIDEO_H

#include "core/capture/decoder.h"
#include "core/capture/video/settings.h"

extern const rc_decoder_kind rc_video_decoder_kind;

#endif
