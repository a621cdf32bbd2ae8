/* Reads what a simulator prints: the design's assertions and severity tasks, and faults in memory files. The
 * simulators go on after most of these, and exit with status 0. */
#ifndef RC_CAPTURE_SIMULATOR_LOG_H
#define RC_CAPTURE_SIMULATOR_LOG_H

#include "core/capture/simulator/compiler.h"
#include "core/capture/simulator/edge_times.h"

enum { RC_LOG_LINE_SIZE = 1024, RC_LOG_WARNINGS = 10 };

typedef enum rc_severity {
    RC_SEVERITY_NONE,
    RC_SEVERITY_INFO,
    RC_SEVERITY_WARNING,
    RC_SEVERITY_ERROR,
    RC_SEVERITY_FATAL
} rc_severity;

typedef struct rc_log_message {
    rc_severity severity;
    char text[RC_LOG_LINE_SIZE]; /* from "FILE:LINE:" on */
    size_t place_length;         /* of that place */
    int64_t cycle;               /* -1 if the simulator does not say */
    const char *label;           /* of a warning: what kind it is */
    int64_t count;               /* of a warning: the messages from the same place */
} rc_log_message;

typedef struct rc_simulator_log {
    const rc_build *build;
    const rc_bench *bench;
    char line[RC_LOG_LINE_SIZE];
    size_t line_length;
    rc_known_edge edge;
    rc_log_message pending; /* its clock is still to come */
    char last_line[RC_LOG_LINE_SIZE], last_error[RC_LOG_LINE_SIZE];

    rc_log_message warnings[RC_LOG_WARNINGS];
    int warning_count;
    int64_t further_warnings;
    rc_error failure;   /* the first, if its message is not empty */
    int64_t failed_at;  /* its clock; -1 for one that has none */
    int64_t stopped_at; /* the clock of a $stop that the simulator leaves to us; else INT64_MAX */
    bool ended;         /* GHDL's driver has ended the run, which gives a status as a failure does */
    bool crashed;       /* GHDL has printed an error of its own */
} rc_simulator_log;

void rc_log_init(rc_simulator_log *log, const rc_build *build, const rc_bench *bench);
void rc_log_add(rc_simulator_log *log, const char *text, size_t size);
/* Passes on the warnings from before the clock `end`. */
void rc_log_warn(rc_simulator_log *log, int64_t end, const rc_warnings *warnings);

static inline bool rc_log_has_failure(const rc_simulator_log *log)
{
    return log->failure.message[0];
}

#endif
