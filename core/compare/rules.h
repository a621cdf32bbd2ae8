/* What a comparison allows and leaves out, and where its findings go. */
#ifndef RC_COMPARE_RULES_H
#define RC_COMPARE_RULES_H

#include "core/compare/bits.h"
#include "core/compare/regions.h"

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
    rc_compared_bits bits;
    bool ignores_hidden_color; /* that of pixels which are wholly transparent in both pictures */
} rc_compare_rules;

/* Compares, but keeps, writes and says nothing. `pair` becomes what was compared: it has the regions, and its
 * pictures may be copies in `arena` that lack what the rules leave out. */
rc_status rc_rules_compare(rc_arena *arena, const rc_compare_rules *rules, rc_pair *pair,
                           rc_frame_result *out, rc_error *err);

#endif
