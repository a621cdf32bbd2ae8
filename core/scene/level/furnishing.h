/* The doors and figures of a generated level. They have random numbers of their own, so they change no cell.
 */
#ifndef RC_SCENE_LEVEL_FURNISHING_H
#define RC_SCENE_LEVEL_FURNISHING_H

#include "core/scene/level/level.h"
#include "core/scene/sprites.h"

/* `item` is the checked rc_generator_type that made the cells. A doorway that has a door keeps it. */
rc_status rc_level_furnish(rc_arena *arena, const rc_json *file, const cJSON *item, rc_level *level,
                           rc_sprites *sprites, rc_error *err);

#endif
