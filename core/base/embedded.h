/* The files of hdl/, scenes/starter/ and core/report/page/, built into the program so that it needs nothing
 * from the checkout. */
#ifndef RC_BASE_EMBEDDED_H
#define RC_BASE_EMBEDDED_H

#include <string.h>

typedef struct rc_embedded_file {
    const char *path; /* in the checkout, less any "hdl/"; NULL ends the table */
    const char *text;
} rc_embedded_file;

/* hdl/embed.sh writes this. */
extern const rc_embedded_file rc_embedded_files[];

/* NULL if there is no such file. */
static inline const char *rc_embedded_text(const char *path)
{
    const rc_embedded_file *file = rc_embedded_files;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    return file->text;
}

#endif
