/* What the command line sets in place of a scene's own values. */
#ifndef RC_SCENE_OVERRIDES_H
#define RC_SCENE_OVERRIDES_H

#include "core/base/cpu.h"
#include "core/base/input_files.h"
#include "core/json/settings.h"

/* Any member may be left at zero. */
typedef struct rc_scene_overrides {
    const char *camera, *engine, *rtl;
    int width, height, window[4];
    int turntable;       /* its number of frames */
    rc_strings settings; /* see core/json/settings.h; they come after all of the above */
    rc_cpu cpu;
    const rc_warnings *warnings;
    rc_input_files *files; /* the list to add to; otherwise the scene has its own */
} rc_scene_overrides;

/* Applies the settings to a scene that is not checked yet, and clears the overrides that they replace. Only
 * those for a camera script in a file of its own are left in `settings`. */
rc_status rc_apply_scene_settings(rc_arena *arena, rc_json *file, rc_scene_overrides *overrides,
                                  rc_error *err);
/* Applies those. */
rc_status rc_apply_camera_settings(rc_arena *arena, rc_json *script, const rc_scene_overrides *overrides,
                                   rc_error *err);

#endif
