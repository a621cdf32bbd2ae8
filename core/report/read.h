/* A JSON report, read back and checked as far as merging it and writing it again rely on. */
#ifndef RC_REPORT_READ_H
#define RC_REPORT_READ_H

#include "core/report/record.h"

typedef struct rc_saved_report {
    const char *path;
    rc_report_record
        record;      /* not decided; its tests have no snapshots, and their frames may have "pictures" */
    bool has_counts; /* reports of the first release have none */
} rc_saved_report;

/* Refuses a report that lacks a frame or a test which it counts. */
rc_status rc_report_read(rc_arena *arena, const char *path, rc_saved_report *out, rc_error *err);
/* A number of a saved report; 0 if it is absent, or is not from 0 to `max`. */
int64_t rc_json_count(const cJSON *object, const char *key, double max);

#endif
