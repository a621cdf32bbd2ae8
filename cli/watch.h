/* --watch */
#ifndef RC_CLI_WATCH_H
#define RC_CLI_WATCH_H

#include "cli/options.h"

/* As fork() does, returns in a new process for each run, with *is_run set: at once, and again whenever a file
 * that the last run read has changed. So no run inherits anything from another. In the first process it
 * returns only after a signal to stop. */
rc_status watch(const options *given, bool *is_run, rc_error *err);

#endif
