/* The report as one HTML file: the files of page/, with the results as JSON inside. */
#ifndef RC_REPORT_PAGE_H
#define RC_REPORT_PAGE_H

#include "core/report/record.h"

rc_status rc_page_save(rc_arena *arena, const rc_report_record *report, const char *path, rc_error *err);

#endif
