/* Leaves empty the modules that a bench names in `stubs`, by editing copies of its files. A module with an
 * ANSI header keeps it. Any other is generated from its instances, with every port an input, so that it
 * drives nothing. No edit moves a line. */
#ifndef RC_CAPTURE_VERILOG_STUBS_H
#define RC_CAPTURE_VERILOG_STUBS_H

#include "core/capture/bench.h"

typedef struct rc_edited_file {
    const char *path, *text;
    const char *copy; /* the name by which an included file's copy is now included; NULL for a source */
} rc_edited_file;

typedef struct rc_stubs {
    RC_LIST(rc_edited_file) files;
    const char *generated; /* Verilog to compile after the sources; NULL if there is none */
} rc_stubs;

rc_status rc_stubs_create(rc_arena *arena, const rc_bench *bench, bool for_verilator,
                          const rc_warnings *warnings, rc_stubs *out, rc_error *err);

#endif
