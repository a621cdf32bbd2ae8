/* The one rule that says whether a test, a run or a merge of runs has passed. */
#ifndef RC_REPORT_VERDICT_H
#define RC_REPORT_VERDICT_H

#include "core/compare/frame_result.h"

/* What a test set out to do with its frames. The earlier, the more it has to show. */
typedef enum rc_goal {
    RC_GOAL_COMPARE,
    RC_GOAL_CAPTURE, /* only make them: there are no goldens, or these are being updated */
    RC_GOAL_UNKNOWN, /* its report is from a release that did not say */
    RC_GOAL_NONE,    /* it has no frames to make, as an empty shard has none */
} rc_goal;

typedef enum rc_counter {
    /* The frames give these. */
    RC_FRAMES_MADE,
    RC_PIXELS_COMPARED,
    RC_PIXELS_IGNORED,
    RC_PIXELS_FORGIVEN, /* they differ, in a frame that passes by its allowance of pixels */
    /* Whoever runs the test gives the rest. */
    RC_FRAMES_REQUESTED,
    RC_PIXELS_OUTSIDE_WINDOW,
    /* These are the same in every shard of a run. */
    RC_FRAMES_NOT_CHOSEN,
    RC_FILES_SKIPPED, /* among the goldens, and compared with nothing */
    RC_CASES_NOT_PICKED,
    RC_COUNTERS
} rc_counter;

/* The words of the JSON report. Each list ends with NULL. */
extern const char *const rc_goal_words[], *const rc_counter_words[];

/* All zeros is a failure. */
typedef struct rc_evidence {
    rc_goal goal;
    rc_status failure; /* the worst that no frame shows, such as a wrong timing or a failed assertion */
    int64_t counts[RC_COUNTERS];
    int64_t frames[RC_FRAME_STATUSES];
    int64_t uncompared_frames; /* they match, but in no pixel */
    int warnings;
    bool strict; /* a warning is a failure */
} rc_evidence;

/* Of `frame`, reads only the name, the status and the numbers of pixels. If frames are `numbered`, a result
 * of another name is a remark on some frame, and no frame of its own. */
void rc_evidence_add_frame(rc_evidence *evidence, const rc_frame_result *frame, bool numbered);
/* Adds another test's, or else the same test's from another shard. Leaves the warnings alone. */
void rc_evidence_add(rc_evidence *sum, const rc_evidence *more, bool same_test);
int64_t rc_evidence_failing_frames(const rc_evidence *evidence);

typedef struct rc_verdict {
    rc_status status;
    const char *reason; /* NULL if it is a pass, or if `failure` or a frame says why not */
} rc_verdict;

rc_verdict rc_verdict_of(const rc_evidence *evidence);

#endif
