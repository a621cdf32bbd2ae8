/* Compares frames one at a time, and keeps the results for the closing line and the reports.
 *
 * This is the way into core/compare. An rc_pair holds two pictures and their masks, from which rules.c takes
 * what the user leaves out. pixels.c compares them channel by channel, in 16 bits if both have them, and
 * skips equal rows by memcmp(). diagnosis/ then looks for the cause of a mismatch. files.c does all this for
 * pictures on disk, which folder.c lists. */
#ifndef RC_COMPARE_RESULTS_H
#define RC_COMPARE_RESULTS_H

#include "core/compare/rules.h"

typedef struct rc_results rc_results;

rc_status rc_results_create(rc_arena *arena, const rc_compare_rules *rules, rc_results **out, rc_error *err);
/* Threads may call this at once. A mismatch is recorded, not returned. */
rc_status rc_results_add(rc_results *results, const rc_pair *pair, rc_error *err);
/* The two halves of rc_results_add(), for a caller that wants the lines in an order of its own. The first
 * compares and writes the picture; the second keeps the result and says its line. */
rc_status rc_results_compare(const rc_results *results, const rc_pair *pair, rc_frame_result *out,
                             rc_error *err);
rc_status rc_results_record(rc_results *results, const rc_frame_result *result, rc_error *err);
/* Where the picture for the pair `name` would go, or NULL. */
rc_status rc_results_picture_path(rc_arena *arena, const rc_results *results, const char *name,
                                  const char **out, rc_error *err);

const rc_compare_rules *rc_results_rules(const rc_results *results);
int rc_results_count(const rc_results *results);
int rc_results_failures(const rc_results *results);
int rc_results_count_of(const rc_results *results, rc_frame_status status);
/* All rc_results_count() of them, in rc_picture_order(). Not while a thread may add to them. */
const rc_frame_result *rc_results_frames(rc_results *results);
/* The earliest frame with differing pixels. False if there is none. */
bool rc_results_first_mismatch(rc_results *results, rc_frame_result *out);
/* Adds "frames", in rc_picture_order(). */
void rc_results_to_json(rc_results *results, struct cJSON *object);

#endif
