/* The files that a VHDL design reads, such as its ROMs' contents. GHDL does not say which it opens, so this
 * goes by the strings in the sources. */
#ifndef RC_CAPTURE_VHDL_DATA_FILES_H
#define RC_CAPTURE_VHDL_DATA_FILES_H

#include "core/base/text.h"

/* Adds each string of a source that could be a file's name, unless the file is opened there for writing. */
rc_status rc_vhdl_list_file_names(rc_arena *arena, const char *source, rc_strings *names, rc_error *err);
/* The paths of those names that are regular files, from `directory`. */
rc_status rc_vhdl_find_data_files(rc_arena *arena, const rc_strings *names, const char *directory,
                                  rc_strings *out, rc_error *err);

#endif
