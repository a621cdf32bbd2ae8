/* Folders for a simulator's files, which go when their arena does. */
#ifndef RC_BASE_SCRATCH_H
#define RC_BASE_SCRATCH_H

#include "core/base/file.h"

/* The path is absolute, and has no character that make or a simulator would trip over. */
rc_status rc_scratch_create(rc_arena *arena, const char **out, rc_error *err);
/* Simulators cut their files short on a full disk, and say nothing or something else. This fails if the disk
 * is full now, or if a failed program's `complaint` says that it was. */
rc_status rc_scratch_check_room(const char *folder, const char *complaint, rc_error *err);
rc_status rc_scratch_write(const char *folder, const char *name, rc_file_filler *fill, const void *content,
                           rc_error *err);
rc_status rc_scratch_link(const char *folder, const char *name, const char *target, rc_error *err);

/* rc_file_fillers whose content is a string, and an rc_bytes. */
rc_status rc_fill_with_text(FILE *file, const void *text, rc_error *err);
rc_status rc_fill_with_bytes(FILE *file, const void *bytes, rc_error *err);

#endif
