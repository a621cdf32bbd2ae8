#include "core/report/verdict.h"

#include "core/base/numbers.h"
#include "core/compare/folder.h"

const char *const rc_goal_words[] = {"compare", "capture", "unknown", "none", NULL};
const char *const rc_counter_words[] = {
    "frames_made",           "pixels_compared",   "pixels_ignored", "pixels_forgiven",  "frames_requested",
    "pixels_outside_window", "frames_not_chosen", "files_skipped",  "cases_not_picked", NULL};

void rc_evidence_add_frame(rc_evidence *evidence, const rc_frame_result *frame, bool numbered)
{
    const bool matches = frame->status == RC_FRAME_MATCH;
    evidence->frames[frame->status]++;
    evidence->uncompared_frames += matches && frame->compared <= 0;
    evidence->counts[RC_FRAMES_MADE] +=
        frame->status != RC_FRAME_MISSING && (!numbered || rc_picture_frame(frame->name) >= 0);
    evidence->counts[RC_PIXELS_COMPARED] += frame->compared;
    evidence->counts[RC_PIXELS_IGNORED] += frame->ignored;
    evidence->counts[RC_PIXELS_FORGIVEN] += matches ? frame->pixels : 0;
}

void rc_evidence_add(rc_evidence *sum, const rc_evidence *more, bool same_test)
{
    if (more->goal != RC_GOAL_NONE)
        sum->goal = sum->goal == RC_GOAL_NONE ? more->goal : RC_MAX(sum->goal, more->goal);
    sum->failure = RC_MAX(sum->failure, more->failure);
    for (int i = 0; i < RC_COUNTERS; i++)
        sum->counts[i] = same_test && i >= RC_FRAMES_NOT_CHOSEN ? RC_MAX(sum->counts[i], more->counts[i])
                                                                : sum->counts[i] + more->counts[i];
    for (int i = 0; i < RC_FRAME_STATUSES; i++)
        sum->frames[i] += more->frames[i];
    sum->uncompared_frames += more->uncompared_frames;
}

int64_t rc_evidence_failing_frames(const rc_evidence *evidence)
{
    int64_t count = 0;
    for (int status = RC_FRAME_MISMATCH; status < RC_FRAME_STATUSES; status++)
        count += evidence->frames[status];
    return count;
}

rc_verdict rc_verdict_of(const rc_evidence *evidence)
{
    const int64_t requested = evidence->counts[RC_FRAMES_REQUESTED];
    if (evidence->failure != RC_OK)
        return (rc_verdict){evidence->failure, NULL};
    if (rc_evidence_failing_frames(evidence))
        return (rc_verdict){RC_MISMATCH, NULL};
    if (evidence->goal != RC_GOAL_NONE && requested == 0)
        return (rc_verdict){RC_BAD_INPUT, "there are no frames, so nothing was compared"};
    if (evidence->counts[RC_FRAMES_MADE] != requested)
        return (rc_verdict){RC_ENVIRONMENT_ERROR,
                            "the frames that were made are not those that were asked for"};
    if (evidence->goal == RC_GOAL_COMPARE && evidence->uncompared_frames)
        return (rc_verdict){RC_MISMATCH, "a frame had no pixel that could be compared"};
    if (evidence->strict && evidence->warnings)
        return (rc_verdict){RC_MISMATCH, "there was a warning, and that fails a strict run"};
    return (rc_verdict){RC_OK, NULL};
}
