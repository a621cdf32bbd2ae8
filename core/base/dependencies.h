/* The files that a run depends on, told as it goes to the process that watches them. Unlike input_files.h,
 * this goes by paths, and so has the files that are missing too. */
#ifndef RC_BASE_DEPENDENCIES_H
#define RC_BASE_DEPENDENCIES_H

#include <stdbool.h>

typedef enum rc_dependency {
    RC_DEPENDS_ON_FILE = 'f',
    RC_DEPENDS_ON_MISSING = 'm',  /* stands for the one above, if there is no such file */
    RC_DEPENDS_ON_PICTURES = 'p', /* which ones a folder has */
    RC_WRITES_FILE = 'w',         /* the design does, and may read it back */
    RC_WRITES_FOLDER = 's'        /* a scratch folder */
} rc_dependency;

/* From now on, each is appended to this file as its letter, its path and a NUL. Call it before any thread. */
void rc_dependencies_start(int descriptor);
bool rc_dependencies_are_wanted(void);
void rc_dependencies_note(rc_dependency kind, const char *path);

#endif
