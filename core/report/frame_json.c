#include "core/report/frame_json.h"

#include "core/compare/frame_result.h"

#include <string.h>

bool rc_frame_fails(const cJSON *frame)
{
    return rc_json_word(frame, "status", rc_frame_status_words) != RC_FRAME_MATCH;
}

const char *rc_frame_kind(const cJSON *frame)
{
    const char *status = rc_json_text(frame, "status"),
               *cause = rc_json_text(rc_json_get(frame, "cause"), "kind");
    return cause && strcmp(status, "mismatch") == 0 ? cause : status;
}

const char *rc_frame_message(const cJSON *frame)
{
    const char *message = rc_json_text(frame, "message");
    return message ? message : rc_json_text(frame, "status");
}
