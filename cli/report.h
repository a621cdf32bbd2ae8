/* What the commands that compare share: a report made to the flags, its lines, and the exit status. */
#ifndef RC_CLI_REPORT_H
#define RC_CLI_REPORT_H

#include "cli/report_files.h"
#include "core/base/text.h"
#include "core/compare/folder.h"
#include "core/report/report.h"

/* Starts the report that the flags ask for. */
rc_status report_start(rc_arena *arena, const options *given, const char *command, rc_report **out,
                       rc_error *err);
/* The same with one test, which compares as the flags say and prints its lines. `differences` is a folder for
 * the difference pictures, one .png, or NULL. */
rc_status report_open(rc_arena *arena, const options *given, const char *command, const char *differences,
                      const rc_regions *regions, rc_test **out, rc_error *err);
/* Adds a folder's pictures to the fingerprint, if the report has one. `complete` is false if the folder lacks
 * some of the run's frames, as it may then have only this shard's. */
void report_fingerprint_pictures(rc_report *report, const char *key, const rc_folder *folder, bool complete);
int report_count_skipped(const rc_folder *folder);
/* A file's name without its folder or ending, which is the same on every machine of a run. */
rc_status report_name_of(rc_arena *arena, const char *path, const char **out, rc_error *err);

/* Ends the run of one test, whose work returned `status` and `err`. Prints the closing lines, writes the
 * files and gives the verdict. */
rc_status report_close(rc_arena *arena, const options *given, rc_test *test, rc_status status, rc_error *err);
/* Writes the files for a run that a signal stopped, unless it has written them. `report` may be NULL. */
void report_interruption(rc_arena *arena, const options *given, const char *command, rc_report *report);
/* Writes the files of a decided report, and gives its verdict. The caller has said why it failed. */
rc_status report_write(rc_arena *arena, const options *given, rc_report_record *record, rc_error *err);

/* The closing lines of a report of one test. */
void report_say_closing_lines(const rc_report_record *record);
/* Appends what was compared, and all that was left out. */
void report_append_counts(const rc_report_record *record, rc_text *line);
/* Says the first hundred lines. `lines` is an int that counts them. */
void report_say_line(void *lines, const char *line);
/* Whether `differences` is one file and not a folder. */
bool report_is_one_picture(const char *differences);

#endif
