/* Standard error and signals: warnings, the progress line, and stopping tidily. */
#ifndef RC_CLI_CONSOLE_H
#define RC_CLI_CONSOLE_H

#include "core/base/progress.h"
#include "core/report/warning_list.h"

/* Before any warning. */
rc_status console_open(rc_arena *arena, rc_error *err);
/* Prints each warning once, and keeps it for the reports and the verdict. */
extern const rc_warnings console_warnings;
rc_warning_list *console_warning_list(void);

/* From now on SIGINT, SIGTERM and SIGHUP only ask the run to stop. */
void console_catch_signals(void);
bool console_is_interrupted(void);
/* Starts a job that stops at the next frame on SIGINT, SIGTERM or SIGHUP. A terminal gets a line with the
 * time left; a log gets one only every `log_seconds`, or never if that is 0. */
rc_progress console_progress(double log_seconds);
/* Prints a line, in place of the progress line. */
void console_say(const char *format, ...) RC_PRINTF(1);
/* Prints each line of `text` after `prefix`. */
void console_say_lines(const char *prefix, const char *text);
/* If a signal came, dies of it, so that the caller sees what happened. */
void console_pass_on_signal(void);

static inline const char *plural(long count)
{
    return count == 1 ? "" : "s";
}

#endif
