/* Writes a report as JSON, as JUnit XML and as a page. */
#ifndef RC_REPORT_WRITE_H
#define RC_REPORT_WRITE_H

#include "core/report/record.h"

/* Writes the files that its settings name. The report has been decided. */
rc_status rc_report_write(rc_arena *arena, const rc_report_record *report, rc_error *err);

#endif
