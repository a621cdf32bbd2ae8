/* The command line: the only code that talks to the user or exits. main.c picks a command, and each command
 * has a file that defines one of these. options.h reads the flags, console.h has messages and signals, and
 * report.h has what diff, sim, test and merge share. */
#ifndef RC_CLI_COMMAND_H
#define RC_CLI_COMMAND_H

#include "cli/options.h"

typedef struct command {
    const char *name, *operands, *summary, *examples;
    const char *output_help; /* if -o takes something other than frames */
    int min_operands, max_operands;
    flag_set flags; /* beside FLAGS_OF_ALL */
    bool needs_output;
    /* A status other than RC_OK and RC_MISMATCH comes with a message in `err`, unless it has been said. */
    rc_status (*run)(rc_arena *arena, const options *given, rc_error *err);
} command;

extern const command render_command, sim_command, diff_command, test_command, export_command, init_command,
    check_command, merge_command, schema_command;

#endif
