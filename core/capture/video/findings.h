/* Holds a measured timing to the one that a bench expects, and reports both. */
#ifndef RC_CAPTURE_VIDEO_FINDINGS_H
#define RC_CAPTURE_VIDEO_FINDINGS_H

#include "core/capture/decoder.h"
#include "core/capture/video/meter.h"

/* Adds "timing" to the details. Its lists "warnings" and "differences" repeat the warnings and mismatches. */
rc_status rc_findings_report(rc_arena *arena, const rc_measured *measured, const rc_decoder_setup *setup,
                             rc_decoder_report *out, rc_error *err);

#endif
