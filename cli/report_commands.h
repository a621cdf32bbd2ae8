/* The shell commands that reproduce a run's failures, and those that accept its frames as the expected ones.
 */
#ifndef RC_CLI_REPORT_COMMANDS_H
#define RC_CLI_REPORT_COMMANDS_H

#include "cli/options.h"
#include "core/report/record.h"
#include "core/suite/suite.h"

/* Gives each test of a decided report the keys of core/report/commands.h, if a page will show them. `suite`
 * is NULL for diff and sim. */
rc_status report_commands_add(rc_arena *arena, const options *given, const rc_suite *suite,
                              rc_report_record *record, rc_error *err);
/* Appends the command that updates a case's goldens. */
void report_commands_append_update(const options *given, const rc_suite_case *suite_case, rc_text *text);

#endif
