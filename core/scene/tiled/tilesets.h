/* The picture of each tile, cut from an atlas or taken from a collection of images. A tileset's files are
 * read when one of its tiles is first wanted. */
#ifndef RC_SCENE_TILED_TILESETS_H
#define RC_SCENE_TILED_TILESETS_H

#include "core/base/name_table.h"
#include "core/scene/loader.h"

typedef struct rc_tile {
    rc_image picture; /* RGBA, and flipped */
    bool opaque, blank;
    const cJSON *tileset;
} rc_tile;

/* What has been read so far. Starts with only `loader` set. */
typedef struct rc_tilesets {
    rc_loader *loader;
    rc_name_table files, tiles;
    int file_count, tile_count;
} rc_tilesets;

/* The tileset or template that `name`, a path in `file`, names. Each is read once. */
rc_status rc_tilesets_file(rc_tilesets *sets, const rc_json *file, const cJSON *name, const rc_type *type,
                           const rc_json **out, rc_error *err);
/* The tile of a GID in a map or a template, which has the `tilesets` or the `tileset`. The caller adds the
 * place of the GID to the message. */
rc_status rc_tilesets_tile(rc_tilesets *sets, const rc_json *file, uint32_t gid, const rc_tile **out,
                           rc_error *err);

#endif
