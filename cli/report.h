/* What the commands that compare share: rules from the flags, the lines, the reports and the exit status. */
#ifndef RC_CLI_REPORT_H
#define RC_CLI_REPORT_H

#include "cli/options.h"
#include "core/report/report.h"

/* Starts the report that the flags ask for. The caller sees to it that its files replace no input. */
rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err);

/* Starts a tally that obeys the flags and prints its lines. `differences` is a folder for the difference
 * pictures, one .png, or NULL. The caller sees to it that neither that nor --json replaces an input. */
rc_status report_open(rc_arena *arena, const options *given, const char *differences, rc_tally **out,
                      rc_error *err);
/* Prints the closing line and writes --json. Returns RC_MISMATCH if a frame failed, and refuses a tally of
 * no frames. */
rc_status report_close(const options *given, rc_tally *tally, rc_error *err);

/* Whether `differences` is one file and not a folder. */
bool report_is_one_picture(const char *differences);

#endif
