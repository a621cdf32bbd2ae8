/* A video signal's timing: measured from its edges, and the standard modes. */
#ifndef RC_CAPTURE_VIDEO_TIMING_H
#define RC_CAPTURE_VIDEO_TIMING_H

#include "core/base/modes.h"
#include "core/base/text.h"
#include "core/json/json.h"

typedef enum rc_axis { RC_HORIZONTAL, RC_VERTICAL, RC_AXES } rc_axis;
typedef enum rc_figure {
    RC_TOTAL,
    RC_VISIBLE,
    RC_FRONT_PORCH,
    RC_SYNC,
    RC_BACK_PORCH,
    RC_POLARITY,
    RC_FIGURES
} rc_figure;
/* Their keys in benches and reports. */
extern const char *const rc_axis_names[], *const rc_figure_names[], *const rc_polarity_names[];

/* -1 if it has not been seen. */
int64_t rc_timing_figure(const rc_video_timing *timing, rc_axis axis, rc_figure figure);

/* The history of a sync or enable. Times are ticks. */
typedef struct rc_edges {
    bool known, level;
    int64_t count, last;
    int64_t lengths[2]; /* of the latest whole stretch at each level; 0 if none */
} rc_edges;

/* Takes the level at `tick`. True if that makes an edge. */
bool rc_edges_step(rc_edges *edges, bool level, int64_t tick);

/* The standard mode that agrees with all that has been seen of the line's total, the sync widths and the
 * visible width; or NULL. Polarities do not count: designs get them wrong, and monitors cope. */
const rc_video_timing *rc_timing_recognise(const rc_video_timing *seen);
/* The index of the only mode that has every length that was seen, or -1. */
int rc_timing_identify(const rc_video_timing *seen);
/* Appends, for example, "800x525; across: 640 visible, front porch 16, ...". */
void rc_timing_describe(const rc_video_timing *timing, rc_text *text);
/* Adds an object for each axis. */
void rc_timing_to_json(const rc_video_timing *timing, cJSON *object);

#endif
