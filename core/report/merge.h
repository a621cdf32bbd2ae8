/* Makes the report of a whole run from the JSON reports of its shards. */
#ifndef RC_REPORT_MERGE_H
#define RC_REPORT_MERGE_H

#include "core/report/record.h"

/* Takes all the shards of one run, or reports without shards that share no frame. `out` is not decided yet,
 * and names no files. */
rc_status rc_reports_merge(rc_arena *arena, char *const *paths, int count, rc_report_record *out,
                           rc_error *err);

#endif
