/* The files of --json, --junit and --html, before a run knows its inputs. */
#ifndef RC_CLI_GUARD_H
#define RC_CLI_GUARD_H

#include "cli/options.h"

/* Removes the reports of an earlier run, so that one which is refused or killed leaves no success behind. */
void guard_remove_old_reports(const options *given, bool merging);
/* A design's headers and memory files, and the files of a case that does not load, are on no list of inputs.
 * So this refuses to put a report over any file that could be one. */
rc_status guard_possible_input(const char *path, rc_error *err);

#endif
