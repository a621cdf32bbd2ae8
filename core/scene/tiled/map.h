/* A map of the Tiled editor as a level, seen from above: each tile is a wall, and each tile object a sprite.
 *
 * format.h has the keys that are read, and xml.h reads tilesets and templates in XML. layers.h picks the
 * layers, chunk.h decodes their tiles, and tilesets.h finds each tile's picture. walls.h and objects.h make
 * the level. */
#ifndef RC_SCENE_TILED_MAP_H
#define RC_SCENE_TILED_MAP_H

#include "core/scene/sprites.h"
#include "core/scene/tiled/walls.h"

/* Goes by the name's extension, and for a `.json` by its first character too. */
bool rc_is_tiled_map_file(const char *path);
/* Reads and checks the file. */
rc_status rc_tiled_map_open(rc_arena *arena, const char *path, const rc_json **out, rc_error *err);
/* `walls` has its first members set, but for `tilesets`. The level has its `cell_size`. */
rc_status rc_tiled_map_read(rc_tile_walls walls, rc_level *level, rc_sprites *sprites, rc_error *err);
/* The same for the tiles of a CSV export, whose size the level's `grid` has. */
rc_status rc_tiled_csv_read(rc_tile_walls walls, const uint32_t *gids, rc_level *level, rc_error *err);

#endif
