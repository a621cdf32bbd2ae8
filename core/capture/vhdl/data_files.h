/* The files that a VHDL design reads, such as its ROMs' contents. GHDL does not say which it opens, so this
 * goes by the strings in the sources. */
#ifndef RC_CAPTURE_VHDL_DATA_FILES_H
#define RC_CAPTURE_VHDL_DATA_FILES_H

#include "core/capture/vhdl/outline.h"
#include "core/json/json.h"

/* Adds each string of the sources or among `generics` that could be a file's name, unless a source opens that
 * file for writing. */
rc_status rc_vhdl_list_file_names(rc_arena *arena, const rc_vhdl_outline *outline, const cJSON *generics,
                                  rc_strings *names, rc_error *err);

#endif
