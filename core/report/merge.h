/* Makes the report of a whole run from the JSON reports of its parts. */
#ifndef RC_REPORT_MERGE_H
#define RC_REPORT_MERGE_H

#include "core/report/digest.h"

/* Takes all the shards of one run, or reports without shards that share no frame. The plan of `out` names no
 * files yet. */
rc_status rc_reports_merge(rc_arena *arena, char *const *paths, int count, rc_digest *out, rc_error *err);

#endif
