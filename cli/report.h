/* What the commands that compare share: rules from the flags, the lines, the reports and the exit status. */
#ifndef RC_CLI_REPORT_H
#define RC_CLI_REPORT_H

#include "cli/options.h"
#include "core/report/report.h"

enum { REPORT_FILES = 3 };

/* The path of --json, --junit or --html, or NULL. The caller of what follows sees to it that none of them
 * replaces an input. */
const char *report_file(const options *given, int index);
/* Fails now, not after a long run, if those files clash, may be inputs or can have no folder. */
rc_status report_prepare_files(const options *given, rc_error *err);
/* Starts the report that the flags ask for. */
rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err);
/* The same with one case, whose results obeys the flags and prints its lines. `differences` is a folder for
 * the difference pictures, one .png, or NULL. */
rc_status report_open(rc_arena *arena, const options *given, const char *command, const char *differences,
                      rc_case **out, rc_error *err);
/* Prints the closing line, writes the files and gives the case's status. Refuses a whole run of no frames. */
rc_status report_close(const options *given, rc_case *item, rc_error *err);
/* Writes the files for a run that ended with `status` and `err`, so that no earlier success stays in them. */
rc_status report_failure(rc_case *item, rc_status status, const rc_error *err);

/* `counts` has a number for each rc_frame_status. */
void report_say_closing_line(const int *counts, int tolerance, int max_pixels);
/* Says the first hundred lines. `lines` is an int that counts them. */
void report_say_line(void *lines, const char *line);
/* Whether `differences` is one file and not a folder. */
bool report_is_one_picture(const char *differences);

#endif
