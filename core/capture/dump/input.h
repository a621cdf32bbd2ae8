/* The VCD text of a dump, as a stream of bytes: from a file, a pipe, or GTKWave's fst2vcd. */
#ifndef RC_CAPTURE_DUMP_INPUT_H
#define RC_CAPTURE_DUMP_INPUT_H

#include "core/base/process.h"
#include "core/base/text.h"

typedef struct rc_dump_input {
    const char *path;
    const rc_progress *progress;
    double patience; /* the seconds for which a pipe may be silent */
    double heard;    /* when it last gave something */
    int descriptor;
    bool is_pipe, started, ended;
    rc_process *converter; /* NULL for VCD */
    rc_text complaint;     /* what the converter printed */
} rc_dump_input;

/* The content decides the format, as simulators write FST under any name. `timeout` may be 0. */
rc_status rc_dump_input_open(rc_arena *arena, const char *path, double timeout, const rc_progress *progress,
                             rc_dump_input **out, rc_error *err);
/* Waits a moment for bytes, of which there may be none. */
rc_status rc_dump_input_read(rc_dump_input *input, char *bytes, size_t capacity, size_t *count,
                             rc_error *err);
/* For where another kind of file is wanted: fails, with advice, if `path` has the ending of a dump. */
rc_status rc_dump_refuse_misplaced(const char *path, rc_error *err);
/* Whether a dump can be read more than once. */
bool rc_dump_is_file(const char *path);

#endif
