/* Compares frames one at a time, and keeps the results for the closing line and the reports. */
#ifndef RC_COMPARE_TALLY_H
#define RC_COMPARE_TALLY_H

#include "core/compare/result.h"
#include "core/image/image.h"

typedef struct rc_tally rc_tally;
struct rc_pair;

typedef struct rc_tally_rules {
    int tolerance, max_pixels;
    const char *difference_folder; /* where pictures of the differences go; may be NULL */
    /* Gets a line about each frame that does not match. Never called by two threads at once. */
    void (*say)(void *context, const char *line);
    void *context;
    const char *difference_file; /* in place of the folder, for a single pair; may be NULL */
    /* Sees each pair that does not match, on the thread that judges it. May be NULL. */
    rc_status (*keep)(void *keeper, const struct rc_pair *pair, int tolerance, rc_error *err);
    void *keeper;
    bool of_suite; /* for each result */
} rc_tally_rules;

/* What a simulator knows beyond the pixels. */
typedef struct rc_capture_facts {
    const uint8_t *unknown;     /* a byte a pixel, nonzero for X or Z; NULL if there are none */
    const int64_t *line_cycles; /* the clock cycle of each line's first pixel */
    int clocks_per_pixel;
} rc_capture_facts;

/* The frames before and after a pair's own. Each gives NULL if there is none, or if it cannot be read: that
 * is told when its own turn comes. */
typedef struct rc_neighbours {
    const rc_image *(*expected)(void *context, rc_arena *arena, int offset);
    const rc_image *(*actual)(void *context, rc_arena *arena, int offset);
    void *context;
} rc_neighbours;

typedef struct rc_pair {
    const char *name;                  /* such as "frame_0003.png" */
    const rc_image *expected, *actual; /* either may be NULL: an extra or a missing frame */
    const rc_capture_facts *facts;     /* may be NULL */
    rc_neighbours neighbours;          /* may be empty */
    int channel_bits[3];               /* of the design's pins; zeros to go by the pictures */
    bool alone;                        /* `expected` only stands in: there is nothing to compare with */
} rc_pair;

rc_status rc_tally_create(rc_arena *arena, const rc_tally_rules *rules, rc_tally **out, rc_error *err);
/* Threads may call this at once. A mismatch is recorded, not returned. */
rc_status rc_tally_add(rc_tally *tally, const rc_pair *pair, rc_error *err);
/* The two halves of rc_tally_add(), for a caller that wants the lines in an order of its own. The first
 * compares and writes the picture; the second keeps the result and says its line. */
rc_status rc_tally_judge(const rc_tally *tally, const rc_pair *pair, rc_result *out, rc_error *err);
rc_status rc_tally_record(rc_tally *tally, const rc_result *result, rc_error *err);
/* Where the picture for the pair `name` would go, or NULL. */
rc_status rc_tally_picture_path(rc_arena *arena, const rc_tally *tally, const char *name, const char **out,
                                rc_error *err);

int rc_tally_count(const rc_tally *tally);
int rc_tally_failures(const rc_tally *tally);
int rc_tally_count_of(const rc_tally *tally, rc_verdict verdict);
/* All rc_tally_count() of them, in rc_picture_order(). For a tally that no thread adds to any more. */
const rc_result *rc_tally_results(rc_tally *tally);
/* The earliest frame with differing pixels. False if there is none. */
bool rc_tally_first_mismatch(rc_tally *tally, rc_result *out);
/* The report will have a copy of the keys of `notes` too. A "status" among them fails the tally. */
void rc_tally_annotate(rc_tally *tally, const struct cJSON *notes);
/* Whether a frame failed, or the notes say that something else did. */
bool rc_tally_fails(const rc_tally *tally);
/* Adds the notes and "frames": frames by number, then other pictures by name. */
void rc_tally_to_json(rc_tally *tally, struct cJSON *object);

#endif
