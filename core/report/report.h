/* Reports say what a run found, test by test. A test is one run of one case, such as "maze" by "sim"; `diff`
 * and `sim` have a single one.
 *
 * This header collects the tests while they run. The finished form (record.h) gets its verdicts from
 * verdict.h, and is written by write.h as JSON, JUnit XML and an HTML page. merge.h makes the same form from
 * the JSON reports of shards. */
#ifndef RC_REPORT_REPORT_H
#define RC_REPORT_REPORT_H

#include "core/compare/results.h"
#include "core/report/record.h"

typedef struct rc_report rc_report;

/* Belongs to the report. Whoever runs the test fills in the results, the time, and the goal and the counts
 * that its frames do not give. */
typedef struct rc_test {
    rc_report *report;
    const char *name, *run; /* `run` is such as "render" or "sim" */
    rc_results *results;
    rc_warning_list *warnings;
    cJSON *details; /* more keys for the reports */
    rc_snapshot_list *snapshots;
    double seconds;
    rc_evidence evidence;
    const char *message; /* from rc_test_fail() */
} rc_test;

/* The strings of `settings` must last as long as the report. `warnings` are those of no one test. */
rc_status rc_report_create(rc_arena *arena, const rc_report_settings *settings, rc_warning_list *warnings,
                           rc_report **out, rc_error *err);
/* For what is known only once the inputs are loaded. */
rc_report_settings *rc_report_settings_of(rc_report *report);

/* Threads may call these two at once. They copy their text, but not that of `rules`. The test gets the
 * warnings of its comparisons, unless the rules send them elsewhere, and pictures of the frames that fail. */
rc_status rc_report_add_test(rc_report *report, const char *name, const char *run,
                             const rc_compare_rules *rules, rc_test **out, rc_error *err);
/* For what no frame shows: RC_MISMATCH is a failure, and a higher status an error. Adds a line to the test's
 * message, and keeps the worse status. */
void rc_test_fail(rc_test *test, rc_status status, const char *message);
/* On what it has found so far. */
rc_verdict rc_test_verdict(const rc_test *test);

/* Ends the run, and decides it. The record lasts as long as the report. */
rc_status rc_report_finish(rc_report *report, rc_report_record *out, rc_error *err);

#endif
