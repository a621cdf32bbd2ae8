/* Reads a scene's `level`. */
#ifndef RC_SCENE_LEVEL_LEVEL_READER_H
#define RC_SCENE_LEVEL_LEVEL_READER_H

#include "core/scene/level/level.h"
#include "core/scene/sprites.h"

extern const rc_type rc_level_type;

/* With `default_walls`, cell types that have no material get a colour of their own. A Tiled map and the
 * generator may add sprites. */
rc_status rc_level_read(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                        rc_level *out, rc_sprites *sprites, rc_error *err);

#endif
