/* The state of a build, and what the code for each simulator shares: running a compiler on the user's files.
 */
#ifndef RC_CAPTURE_SIMULATOR_COMPILER_H
#define RC_CAPTURE_SIMULATOR_COMPILER_H

#include "core/base/process.h"
#include "core/capture/simulator/harness.h"
#include "core/capture/vhdl/design.h"

typedef struct rc_compiled_file {
    const char *name; /* as the compiler reported it */
    const char *path;
} rc_compiled_file;

typedef struct rc_build {
    rc_arena *arena;
    rc_simulator simulator;
    const rc_progress *progress;
    const rc_warnings *warnings;
    const char *scratch;
    const char *advice; /* what to do if the simulator is missing */
    /* The compiler sees the user's files only as links and copies with plain names. */
    rc_strings links, targets;
    rc_strings design; /* its arguments for includes, defines and sources */
    RC_LIST(rc_compiled_file) files;
    bool refused; /* the compiler ran, and found fault with the design */
    rc_harness harness;
    rc_strings clock_inputs;    /* the inputs of the top module that clock something */
    rc_strings undriven_clocks; /* inner nets that do, and that nothing drives; by their highest paths */
    const char *argv[20];       /* runs the driver */

    int64_t ticks_per_ns;     /* Icarus: the unit of the times in its messages */
    const char *program;      /* Verilator: the one to run */
    const char *version;      /* Verilator: as it printed it */
    const char *root;         /* Verilator: the folder of its run-time library */
    bool starts_in_any_state; /* Verilator: its variables do not start at 0 */
    rc_strings
        fatal_places; /* Verilator: "FILE:LINE" of each $fatal, if its message looks like that of $error */

    rc_vhdl_design *vhdl;        /* GHDL, as is all that follows */
    rc_sampler controls;         /* of a clock that the design makes, and of each feed's `ready` */
    rc_strings missing_packages; /* whose `use` was dropped */
    const char *errors_as_2008;  /* of a design that compiles only as VHDL-93 */
    int pass_count, tap_count;
} rc_build;

/* Makes the scratch folder, and the links and arguments. */
rc_status rc_build_prepare(rc_build *build, rc_error *err);
/* The program that an environment variable names, or the usual one. */
const char *rc_build_program(const char *variable, const char *usual);
/* Runs `argv`, which ends with NULL, in the scratch folder. */
rc_status rc_build_run(rc_build *build, const char *const *argv, const char **printed, rc_error *err);
/* The same, with the design's arguments after `command`. */
rc_status rc_build_compile(rc_build *build, const char *const *command, const char **printed, rc_error *err);
/* Takes a file that the compiler says it read, for the build cache and the run's list of inputs. `name` must
 * last. */
rc_status rc_build_note_file(rc_build *build, const char *name, rc_error *err);
/* Appends the cure for missing modules, if `names` has any. They are in quotes, between commas. */
void rc_build_suggest_stubs(const char *names, rc_error *err);
/* Appends the first lines of a simulator's output, with the user's own paths in place of the links. */
void rc_build_quote(const rc_build *build, const char *printed, rc_text *out);

#endif
