/* Writes a scene's HDL core with all that it needs to run elsewhere. */
#ifndef RC_EXPORT_EXPORT_H
#define RC_EXPORT_EXPORT_H

#include "core/scene/scene.h"

/* Gives the two commands that run the testbench in `folder`, each an indented line. Writes nothing if that
 * would replace a file that is not as an earlier export left it. */
rc_status rc_export(rc_arena *arena, const rc_scene *scene, const char *folder, const char **commands,
                    rc_error *err);

#endif
