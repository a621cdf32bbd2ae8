/* The shell commands that the page offers. A run supplies their parts, already quoted, and a shard's report
 * carries those. They are put together only for the page, when all the failing frames are known. */
#ifndef RC_REPORT_COMMANDS_H
#define RC_REPORT_COMMANDS_H

#include "core/report/record.h"

/* Among a test's details, an object with any of:
 *   "reproduce"   runs the test again
 *   "any_frames"  the same without --frames, if that flag can choose some
 *   "capture"     makes those frames without their goldens, and passes only if the design is sound
 *   "update"      accepts the whole case
 *   "refusal"     why nothing may be accepted; it outweighs all else */
#define RC_COMMANDS "commands"
/* In a failing frame, if there is no "update": what makes the actual picture the expected one. */
#define RC_ACCEPT_STEPS "accept_steps"
/* In those steps, the folder that "capture" has filled. */
#define RC_NEW_FRAMES "\"$new\""

/* Takes in the same test's details from one more shard. */
void rc_commands_merge(cJSON *details, const cJSON *other);

/* Both add "reproduce", and "accept" or "refusal", as far as the test has them. The first is for all of the
 * test. The second adds nothing unless the frame has commands of its own. */
rc_status rc_commands_of_test(const rc_report_record *report, const rc_test_record *test, cJSON *out,
                              rc_error *err);
rc_status rc_commands_of_frame(const rc_test_record *test, const cJSON *frame, cJSON *out, rc_error *err);

#endif
