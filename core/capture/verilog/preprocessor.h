/* The tokens that a simulator would see of a design: it follows `include and `ifdef, and expands macros,
 * though without putting their arguments in. Each token points into the text that it came from. */
#ifndef RC_CAPTURE_VERILOG_PREPROCESSOR_H
#define RC_CAPTURE_VERILOG_PREPROCESSOR_H

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/capture/verilog/tokenizer.h"

/* A file that is included twice is two of these. */
typedef struct rc_verilog_file {
    const char *path, *text, *end;
    rc_token included_by; /* the name in the `include; of no length for a source */
} rc_verilog_file;

/* Starts as {.arena = arena, .folders = ...}. */
typedef struct rc_preprocessor {
    rc_arena *arena;
    rc_strings folders;             /* in which included files are looked for */
    RC_LIST(rc_verilog_file) files; /* each comes after the one that includes it */
    RC_LIST(rc_token) tokens;
    RC_LIST(rc_token) places; /* of each token: itself, or the whole use of the macro that gave it */
    rc_name_table macros;
    rc_name_table skipped_words; /* those that an `ifdef left out */
    size_t expansions;
} rc_preprocessor;

/* Both texts must last. */
rc_status rc_preprocessor_define(rc_preprocessor *p, const char *name, const char *value, rc_error *err);
/* Appends a source's tokens. An included file that cannot be read is left for the simulator to report. */
rc_status rc_preprocessor_read(rc_preprocessor *p, const char *path, rc_error *err);
/* *out is NULL if no folder has such a file. */
rc_status rc_preprocessor_find_file(const rc_preprocessor *p, const char *name, const char **out,
                                    rc_error *err);

#endif
