/* A design compiled by one simulator. Any number of captures may run it at once. */
#ifndef RC_CAPTURE_SIMULATOR_BUILD_H
#define RC_CAPTURE_SIMULATOR_BUILD_H

#include "core/base/process.h"
#include "core/capture/simulator/wiring.h"

/* In the order of rc_simulator_names. */
typedef enum rc_simulator { RC_ICARUS, RC_VERILATOR, RC_BOTH_SIMULATORS } rc_simulator;
extern const char *const rc_simulator_names[];

typedef struct rc_build {
    rc_arena *arena;
    rc_simulator simulator;
    const rc_progress *progress;
    const char *scratch, *advice;
    /* The compiler sees the user's files only as links and copies with plain names. */
    rc_strings links, targets;
    rc_strings design; /* its arguments for includes, defines and sources */
    rc_harness harness;
    rc_wiring wiring;
    bool ports_only;
    const char *argv[8]; /* runs the driver */
} rc_build;

rc_status rc_build_create(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                          const rc_progress *progress, rc_build *out, rc_error *err);
/* Compiles only as far as the ports. Of the bench it reads the top, files, defines and parameters. */
rc_status rc_build_read_ports(rc_arena *arena, const rc_bench *bench, rc_simulator simulator,
                              const rc_progress *progress, rc_ports *out, rc_error *err);
/* Appends the first lines of a simulator's output, with the user's own paths in place of the links. */
void rc_build_quote(const rc_build *build, const char *printed, rc_error *err);

/* For the two below. Runs `command`, which ends with NULL, with the design's arguments after it. */
rc_status rc_build_compile(const rc_build *build, const char *const *command, const char **printed,
                           rc_error *err);
/* The program that an environment variable names, or the usual one. */
const char *rc_build_program(const char *variable, const char *usual);

rc_status rc_icarus_build(rc_build *build, rc_error *err);
rc_status rc_verilator_build(rc_build *build, rc_error *err);
/* For a bench with `trace`: changes the design's arguments. */
rc_status rc_verilator_add_tracing(rc_build *build, const char *verilator, rc_error *err);

#endif
