/* A finished report, whether run or merged: the form that all three files are written from. */
#ifndef RC_REPORT_RECORD_H
#define RC_REPORT_RECORD_H

#include "core/compare/bits.h"
#include "core/report/frame_json.h"
#include "core/report/snapshot_store.h"
#include "core/report/verdict.h"
#include "core/report/warning_list.h"

/* The name of a test that is about the whole suite. No case can have it. */
#define RC_WHOLE_SUITE "-suite-"

/* Among a test's details, for the page: the boxes and masks that are left out, as a list of their names. */
#define RC_IGNORED_REGIONS "ignored_regions"

/* Each may be NULL. */
typedef struct rc_report_paths {
    const char *json, *junit, *html;
} rc_report_paths;

typedef struct rc_report_settings {
    const char *command; /* "test" has any number of tests; "diff" and "sim" have one */
    const char *name;    /* of the input */
    int shard, shards;   /* counted from 1; zeros for a whole run */
    int tolerance, max_pixels;
    rc_report_paths files;
    bool strict;
    cJSON *fingerprint;                             /* of a shard: see run_fingerprint.h. May be NULL. */
    int64_t frames_requested, frames_of_all_shards; /* each run of a case counts its frames */
    int cases_not_picked;
    int files_skipped; /* in the golden folder, but in no case's */
} rc_report_settings;

typedef struct rc_test_record {
    const char *name, *run, *message; /* the last may be NULL */
    double seconds;
    rc_evidence evidence;
    rc_warning_list *warnings;
    cJSON *details; /* "frames", and what else the test found, such as "timing" */
    rc_snapshot_list *snapshots;
    rc_status status; /* from rc_report_record_decide() */
} rc_test_record;

typedef struct rc_report_record {
    rc_report_settings settings;
    RC_LIST(rc_test_record) tests;
    rc_warning_list *warnings; /* those of no one test */
    /* From rc_report_record_decide(): */
    rc_warning_list *all_warnings;
    rc_evidence total;
    rc_status status;
    const char *reason; /* if the whole fails where none of its tests does */
} rc_report_record;

/* The word for each rc_status. */
extern const char *const rc_status_words[];

/* Gives each test and the whole their verdicts, and sorts the tests by name and run. */
rc_status rc_report_record_decide(rc_arena *arena, rc_report_record *report, rc_error *err);

bool rc_report_is_of_suite(const rc_report_settings *settings);
/* Whether each frame has a number. `diff` also takes pictures of other names. */
bool rc_report_numbers_frames(const rc_report_settings *settings);
/* Whether a JSON report, or the page, will hold the pictures of failing frames. */
bool rc_report_has_pictures(const rc_report_settings *settings);
double rc_report_seconds(const rc_report_record *report);

static inline cJSON *rc_test_record_frames(const rc_test_record *test)
{
    return rc_json_get(test->details, "frames");
}

static inline int rc_test_record_failures(const rc_test_record *test)
{
    return (int)rc_evidence_failing_frames(&test->evidence);
}

/* Zeros if all bits were compared. */
rc_compared_bits rc_test_record_bits(const rc_test_record *test);
/* Adds "status" and what explains it. */
void rc_test_record_add_status(const rc_test_record *test, cJSON *object);
/* Adds "goal", "counts" and "warnings". */
void rc_evidence_to_json(const rc_evidence *evidence, const rc_warning_list *warnings, cJSON *object);
/* A copy in which bytes that are not UTF-8 are U+FFFD. */
cJSON *rc_json_repaired_text(const char *text);

#endif
