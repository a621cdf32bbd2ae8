/* The default wall textures of generated levels, drawn procedurally. */
#ifndef RC_SCENE_LEVEL_WALL_TEXTURES_H
#define RC_SCENE_LEVEL_WALL_TEXTURES_H

#include "core/scene/material.h"

/* `type` is from 1 to RC_GENERATED_TYPES - 1. All of them together, with their side-shaded copies, have under
 * 256 colours, so frames can be drawn with a palette. */
rc_status rc_generated_wall_material(rc_arena *arena, int type, rc_material *out, rc_error *err);

#endif
