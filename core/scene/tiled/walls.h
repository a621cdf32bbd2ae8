/* Gives cell types and materials to a grid of tiles. Tiles are laid over each other as Tiled shows them, and
 * each different stack of tiles, with their flips, that is left showing becomes a cell type. */
#ifndef RC_SCENE_TILED_WALLS_H
#define RC_SCENE_TILED_WALLS_H

#include "core/scene/level/level.h"
#include "core/scene/tiled/tilesets.h"

/* The caller sets the members down to `map`. */
typedef struct rc_tile_walls {
    rc_loader *loader;
    const rc_json *scene;
    const cJSON *item;     /* the scene's `level` */
    bool default_walls;    /* as for rc_level_read() */
    rc_tilesets *tilesets; /* these two are NULL for a CSV export, whose materials all come from the scene */
    const rc_json *map;
    int width, depth;
    uint16_t *cells; /* indices into the stacks, of which the first is air */
    RC_LIST(struct rc_tile_material) materials;
    RC_LIST(struct rc_tile_stack) stacks;
    rc_name_table layings;
    const struct rc_tile_laying *last;
    int laying_count;
} rc_tile_walls;

rc_status rc_tile_walls_begin(rc_tile_walls *walls, int width, int depth, rc_error *err);
/* Lays a tile over what the cell has. The caller adds the place to the message. */
rc_status rc_tile_walls_lay(rc_tile_walls *walls, int x, int z, uint32_t gid, rc_error *err);
/* Sets the level's `grid` and `walls`. */
rc_status rc_tile_walls_finish(rc_tile_walls *walls, rc_level *level, rc_error *err);

#endif
