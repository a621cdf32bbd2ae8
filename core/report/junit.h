/* The report as JUnit XML. */
#ifndef RC_REPORT_JUNIT_H
#define RC_REPORT_JUNIT_H

#include "core/base/file.h"

/* An rc_file_filler whose content is an rc_report_record. */
rc_status rc_junit_print(FILE *file, const void *content, rc_error *err);

#endif
