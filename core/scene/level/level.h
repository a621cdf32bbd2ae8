/* A level: a 2D grid of cells, each air or a type of wall, with a material for each type, the floor and the
 * ceiling. This is the tile map of a Wolfenstein-style raycaster.
 *
 * grid.h reads the cells from JSON rows, $readmemh text or CSV, generator.h makes them from a seed, and
 * level_mesh.h turns them into triangles for the engines that draw meshes. */
#ifndef RC_SCENE_LEVEL_LEVEL_H
#define RC_SCENE_LEVEL_LEVEL_H

#include "core/scene/level/grid.h"
#include "core/scene/material.h"
#include "core/scene/vector.h"

typedef struct rc_level {
    rc_grid grid;
    rc_vec3 cell_size;
    bool wrap, side_shade, generated;
    bool used[RC_CELL_TYPES]; /* which wall types occur */
    rc_material walls[RC_CELL_TYPES], floor, ceiling;
} rc_level;

extern const rc_type rc_level_type;

/* With `default_walls`, cell types that have no material get a colour of their own. */
rc_status rc_level_read(rc_loader *loader, const rc_json *file, const cJSON *item, bool default_walls,
                        rc_level *out, rc_error *err);
/* The corner opposite the origin. */
rc_vec3 rc_level_extent(const rc_level *level);
/* The far clipping distance in a wrapped level whose camera gives no `far`. */
double rc_level_default_far(const rc_level *level);

#endif
