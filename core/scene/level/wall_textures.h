/* The default materials of walls and doors. Those of generated levels are textures, drawn procedurally. */
#ifndef RC_SCENE_LEVEL_WALL_TEXTURES_H
#define RC_SCENE_LEVEL_WALL_TEXTURES_H

#include "core/scene/material.h"

enum { RC_WALL_SHADES = 11, RC_TRIM_SHADES = 4 };

/* `type` is from 1 to RC_GENERATED_TYPES - 1. All of them together, with their side-shaded copies, have under
 * 256 colours, so frames can be drawn with a palette. */
rc_status rc_generated_wall_material(rc_arena *arena, int type, rc_material *out, rc_error *err);
/* It adds no colour to those. */
rc_status rc_generated_door_material(rc_arena *arena, rc_material *out, rc_error *err);
/* A colour of that type's texture. The first RC_WALL_SHADES run from dark to light, and the next
 * RC_TRIM_SHADES are its trim's. */
rc_color rc_generated_wall_color(int type, int shade);
/* The plain colour of a type, from 1, in a bare level file. */
rc_material rc_default_wall_material(int type);

#endif
