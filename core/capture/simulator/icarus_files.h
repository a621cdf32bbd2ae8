/* Makes a program that Icarus has compiled say which files it opens, as Verilator's driver does. Their names
 * may be worked out only as it runs. */
#ifndef RC_CAPTURE_SIMULATOR_ICARUS_FILES_H
#define RC_CAPTURE_SIMULATOR_ICARUS_FILES_H

#include "core/base/file.h"

/* An rc_file_filler whose content is the program's text. */
rc_status rc_icarus_write_naming_files(FILE *file, const void *program, rc_error *err);

#endif
