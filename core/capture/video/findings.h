/* What is said and reported about a measured timing, and how it differs from the one that a bench expects. */
#ifndef RC_CAPTURE_VIDEO_FINDINGS_H
#define RC_CAPTURE_VIDEO_FINDINGS_H

#include "core/capture/video/meter.h"

/* Of a bench's "timing". */
extern const rc_type rc_expected_timing_type;

/* Adds "timing" to `report`, with the lists "warnings" and "differences" of sentences in it, and returns it.
 * `expected` is a bench's "timing", or NULL. A difference also sets the report's "status". */
const cJSON *rc_findings_to_json(const rc_measured *measured, const cJSON *expected, cJSON *report);
/* Appends the timing, the mode's name and where colour is. */
void rc_findings_describe(const rc_measured *measured, rc_error *text);

#endif
