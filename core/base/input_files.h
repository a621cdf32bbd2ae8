/* Every file that a run has read. They are known by identity, so links and other spellings of a path make no
 * difference. Threads may share a list. */
#ifndef RC_BASE_INPUT_FILES_H
#define RC_BASE_INPUT_FILES_H

#include "core/base/arena.h"
#include "core/base/checksum.h"

#include <stdbool.h>

typedef struct rc_input_files rc_input_files;

rc_status rc_input_files_create(rc_arena *arena, rc_input_files **out, rc_error *err);
/* Stands for `whole` in the next four functions, and also remembers which files were added through it. */
rc_status rc_input_files_create_subset(rc_arena *arena, rc_input_files *whole, rc_input_files **out,
                                       rc_error *err);
/* Fails if the file has been claimed as an output, but lists it all the same. One that does not exist is left
 * for its reader to miss. */
rc_status rc_input_files_add(rc_input_files *files, const char *path, rc_error *err);
bool rc_input_files_has(rc_input_files *files, const char *path);
/* Fails if writing to `path` would destroy an input. Otherwise claims it, as a compiler may yet read it. */
rc_status rc_input_files_guard(rc_input_files *files, const char *path, rc_error *err);
/* Fails if any rc_input_files_add() has failed for a claimed file. */
rc_status rc_input_files_check(rc_input_files *files, rc_error *err);
/* Of the contents of the listed files that still exist. Their names and their order do not count. */
rc_checksum rc_input_files_checksum(rc_input_files *files);

#endif
