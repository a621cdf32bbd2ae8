/* A picture for the feeds of a new bench: the starter's scene, which is drawn at any size. */
#ifndef RC_SIM_INIT_INPUT_SCENE_H
#define RC_SIM_INIT_INPUT_SCENE_H

#include "core/base/arena.h"

/* Writes it into a new folder within `folder`. *out is its path from there. */
rc_status rc_input_scene_write(rc_arena *arena, const char *folder, const int size[2], const char **out,
                               rc_error *err);

#endif
