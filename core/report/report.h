/* What a run found, case by case, and its files: JSON, JUnit XML and a page. */
#ifndef RC_REPORT_REPORT_H
#define RC_REPORT_REPORT_H

#include "core/compare/results.h"

typedef struct rc_report rc_report;

/* Each may be NULL. */
typedef struct rc_report_files {
    const char *json, *junit, *html;
} rc_report_files;

typedef struct rc_report_plan {
    const char *command; /* "test" has any number of cases; "diff" and "sim" have one */
    const char *name;    /* of the input */
    int shard, shards;   /* counted from 1; zeros for a whole run */
    int tolerance, max_pixels;
    rc_report_files files;
} rc_report_plan;

/* Belongs to the report. Whoever runs the case fills in the results and the time. */
typedef struct rc_case {
    rc_report *report;
    const char *name, *run; /* `run` is such as "render" or "sim" */
    rc_results *results;
    struct rc_album *album;
    double seconds;
    rc_status status;    /* from rc_case_fail() */
    const char *message; /* the same */
} rc_case;

/* The plan's strings must last as long as the report. */
rc_status rc_report_create(rc_arena *arena, const rc_report_plan *plan, rc_report **out, rc_error *err);
/* Threads may call these two at once. They copy their text, but not that of `rules`. The report keeps
 * pictures of the frames that fail in the case's results. */
rc_status rc_report_add_case(rc_report *report, const char *name, const char *run,
                             const rc_compare_rules *rules, rc_case **out, rc_error *err);
/* For what no frame shows: RC_MISMATCH is a failure, and a higher status an error. */
void rc_case_fail(rc_case *item, rc_status status, const char *message);

/* The worse of the case's own status, its frames' and its notes'. */
rc_status rc_case_status(const rc_case *item);
/* The worst of the cases'. */
rc_status rc_report_status(const rc_report *report);
/* Writes the plan's files, with the cases by name and then by run. */
rc_status rc_report_write(rc_report *report, rc_error *err);

#endif
