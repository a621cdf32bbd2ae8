/* The keys of Tiled's maps, tilesets and object templates that bear on a level. Tiled writes many more, and
 * adds some in each release, so other keys are dropped and not refused. */
#ifndef RC_SCENE_TILED_FORMAT_H
#define RC_SCENE_TILED_FORMAT_H

#include "core/json/known_keys.h"

/* A global tile ID (GID) has the flips of texture_region.h in its top three bits. The next bit turns the
 * tiles of hexagonal maps. 0 is no tile. */
enum { RC_GID_FLIPS_SHIFT = 29, RC_GID_TILE_MASK = (1 << 28) - 1 };

extern const rc_type rc_tiled_map_type, rc_tiled_tileset_type, rc_tiled_template_type;

bool rc_json_is_tiled_map(const rc_json *file);

#endif
