/* Standard error and signals: warnings, the progress line, and stopping tidily. */
#ifndef RC_CLI_CONSOLE_H
#define RC_CLI_CONSOLE_H

#include "core/base/error.h"
#include "core/base/progress.h"

extern const rc_warnings console_warnings;

/* Starts a job that stops at the next frame on SIGINT, SIGTERM or SIGHUP. A terminal gets a line with the
 * time left; a log gets one only every `log_seconds`, or never if that is 0. */
rc_progress console_progress(double log_seconds);
/* Prints a line, in place of the progress line. */
void console_say(const char *format, ...) RC_PRINTF(1);
/* If a signal came, dies of it, so that the caller sees what happened. */
void console_pass_on_signal(void);

static inline const char *plural(long count)
{
    return count == 1 ? "" : "s";
}

#endif
