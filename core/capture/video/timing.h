/* A video signal's timing: measured from its edges, and the standard modes. */
#ifndef RC_CAPTURE_VIDEO_TIMING_H
#define RC_CAPTURE_VIDEO_TIMING_H

#include "core/base/modes.h"
#include "core/json/json.h"

/* The history of a sync or enable. Times are clock cycles. */
typedef struct rc_wave {
    bool known, level;
    int64_t edges, last_edge;
    int64_t lengths[2]; /* of the latest whole stretch at each level; 0 if none */
} rc_wave;

/* Takes the level at `cycle`. True if that makes an edge. */
bool rc_wave_step(rc_wave *wave, bool level, int64_t cycle);

/* The standard mode that agrees with all that has been seen of the line's total, the sync widths and the
 * visible width; or NULL. Polarities do not count: designs get them wrong, and monitors cope. */
const rc_video_timing *rc_timing_recognise(const rc_video_timing *seen);
/* The index of the only mode that has every length that was seen, or -1. */
int rc_timing_identify(const rc_video_timing *seen);
/* Appends, for example, "800x525; across: 640 visible, front porch 16, ...". */
void rc_timing_describe(const rc_video_timing *timing, rc_error *text);
/* Adds the key "timing". */
void rc_timing_to_json(const rc_video_timing *timing, cJSON *report);

#endif
