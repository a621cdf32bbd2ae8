/* The default wall textures of generated levels. */
#ifndef RC_SCENE_LEVEL_MASONRY_H
#define RC_SCENE_LEVEL_MASONRY_H

#include "core/scene/material.h"

/* `type` is from 1 to RC_GENERATED_TYPES - 1. All of them together, with their shaded halves, have under
 * 256 colours, so frames keep a palette. */
rc_status rc_masonry_material(rc_arena *arena, int type, rc_material *out, rc_error *err);

#endif
