/* Compares frames one at a time, and keeps the results for the closing line and the reports.
 *
 * This is the way into core/compare. An rc_pair holds two pictures and their masks, to which regions.c adds
 * what the user leaves out. pixels.c compares them channel by channel, in 16 bits if both have them, and
 * skips equal rows by memcmp(). diagnosis/ then looks for the cause of a mismatch. files.c does all this for
 * pictures on disk, which folder.c lists. */
#ifndef RC_COMPARE_RESULTS_H
#define RC_COMPARE_RESULTS_H

#include "core/compare/regions.h"

typedef struct rc_results rc_results;

typedef struct rc_compare_rules {
    int tolerance, max_pixels;
    const char *difference_folder; /* where pictures of the differences go; may be NULL */
    /* Gets a line about each frame that does not match. Never called by two threads at once. */
    void (*say)(void *context, const char *line);
    void *context;
    const char *difference_file; /* in place of the folder, for a single pair; may be NULL */
    /* Sees each pair that does not match, on the thread that compares it. May be NULL. */
    rc_status (*keep)(void *keeper, const rc_pair *pair, int tolerance, rc_error *err);
    void *keeper;
    bool of_suite; /* for each result */
    /* Gets each kind of rc_caveat once. Never called by two threads at once. May be NULL. */
    const rc_warnings *warnings;
    const rc_regions *regions; /* left out of every pair; may be NULL. Must last while frames are added. */
} rc_compare_rules;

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
