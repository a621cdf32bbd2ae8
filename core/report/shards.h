/* Whether some reports are the shards of one run. */
#ifndef RC_REPORT_SHARDS_H
#define RC_REPORT_SHARDS_H

#include "core/report/read.h"

/* Fails unless the reports are every shard of one run, once each, or none is a shard. Sorts them by shard.
 * Warns of what it could not check. */
rc_status rc_shards_check(rc_saved_report *reports, int count, const rc_warnings *warnings, rc_error *err);

#endif
