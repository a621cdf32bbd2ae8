#ifndef RC_BASE_PATH_H
#define RC_BASE_PATH_H

#include "core/base/arena.h"

#include <stdbool.h>

/* What follows the last slash. */
const char *rc_path_name(const char *path);
/* `ending` includes its dot. Letter case does not count. */
bool rc_path_ends_with(const char *path, const char *ending);
/* `endings` ends with NULL. */
bool rc_path_ends_with_any(const char *path, const char *const *endings);
bool rc_path_is_folder(const char *path);
/* Whether both exist and are one file, by whatever names. */
bool rc_path_same_file(const char *a, const char *b);
/* Whether `path`, which need not exist, is an entry of `folder`. */
bool rc_path_is_in(const char *path, const char *folder);
/* The path of `named`, as written in the file `naming`. As on Windows, backslashes count as slashes, and
 * letter case does not count, unless that leaves a choice. */
rc_status rc_path_resolve(rc_arena *arena, const char *naming, const char *named, const char **out,
                          rc_error *err);
rc_status rc_path_join(rc_arena *arena, const char *folder, const char *name, const char **out,
                       rc_error *err);

#endif
