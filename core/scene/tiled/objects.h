/* The tile objects of a map as sprites. */
#ifndef RC_SCENE_TILED_OBJECTS_H
#define RC_SCENE_TILED_OBJECTS_H

#include "core/scene/sprites.h"
#include "core/scene/tiled/layers.h"
#include "core/scene/tiled/tilesets.h"

/* `origin` is the map's column and row of the level's first cell. Warns of the layer's other objects. */
rc_status rc_tile_objects_read(rc_tilesets *sets, const rc_json *map, const rc_layer *layer,
                               const int origin[2], rc_vec3 cell_size, rc_sprites *sprites, rc_error *err);

#endif
