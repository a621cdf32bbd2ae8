/* The folders round a source, where the files that it names may be. All paths are real ones. */
#ifndef RC_SIM_INIT_NEARBY_H
#define RC_SIM_INIT_NEARBY_H

#include "core/capture/bench.h"

/* Adds the folders of the project that `folder` is in, the nearest first. The project starts at a checkout's
 * root, or else at the current folder. */
rc_status rc_nearby_add(rc_arena *arena, const char *folder, rc_strings *nearby, rc_error *err);
/* The nearest folder that holds the most of the files that a design names; NULL if none holds any. */
const char *rc_choose_directory(const rc_strings *nearby, const rc_strings *names,
                                const rc_warnings *questions);
rc_status rc_real_path(rc_arena *arena, const char *path, const char **out, rc_error *err);
rc_status rc_parent_folder(rc_arena *arena, const char *path, const char **out, rc_error *err);
bool rc_folder_holds(const char *folder, const char *name);
/* NULL if none holds it. */
const char *rc_first_holder(const rc_strings *folders, const char *name);

bool rc_strings_have(const rc_strings *texts, const char *text);
/* Unless it is there already. */
rc_status rc_strings_add(rc_arena *arena, rc_strings *texts, const char *text, rc_error *err);

#endif
