/* The files of --json, --junit and --html, and what keeps them from replacing an input. */
#ifndef RC_CLI_REPORT_FILES_H
#define RC_CLI_REPORT_FILES_H

#include "cli/options.h"
#include "core/report/record.h"

enum { REPORT_FILES = 3 };

/* The path of --json, --junit or --html, or NULL. */
const char *report_file(const options *given, int index);
/* Removes the reports of an earlier run, so that one which is refused or killed leaves no success behind. */
void report_files_remove_old(const options *given, bool merging);
/* Fails now, not after a long run, if the files clash, may be inputs or can have no folder. Claims them in
 * the run's list of input files. */
rc_status report_files_prepare(const options *given, rc_error *err);
/* Those that can be written after a run that ended with `status`. Says why any other is left out. */
rc_report_paths report_files_writable(const options *given, rc_status status);

#endif
