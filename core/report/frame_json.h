/* Questions to a frame's result in its JSON form, whether from this run or from a saved report. */
#ifndef RC_REPORT_FRAME_JSON_H
#define RC_REPORT_FRAME_JSON_H

#include "core/json/json.h"

bool rc_frame_fails(const cJSON *frame);
/* Of a failing frame: its cause, or its status if it has no two pictures of one size. */
const char *rc_frame_kind(const cJSON *frame);
/* What is wrong with a failing frame. */
const char *rc_frame_message(const cJSON *frame);

#endif
