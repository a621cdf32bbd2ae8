/* A level: a 2D grid of cells, each air or a type of wall, with a material for each type, the floor and the
 * ceiling. This is the tile map of a Wolfenstein-style raycaster.
 *
 * level_reader.h reads one. grid.h reads the cells from JSON rows, $readmemh text or CSV, generator.h makes
 * them from a seed, and level_mesh.h turns them into triangles for the engines that draw meshes. */
#ifndef RC_SCENE_LEVEL_LEVEL_H
#define RC_SCENE_LEVEL_LEVEL_H

#include "core/scene/level/grid.h"
#include "core/scene/material.h"
#include "core/scene/vector.h"

enum { RC_MAX_DOORS = 1 << 15 };
#define RC_PASSABLE_OPENING 0.5

typedef struct rc_door_keyframe {
    int frame, unused;
    double open;
} rc_door_keyframe;

/* See doors.h. */
typedef struct rc_door {
    int cell[2]; /* x and z */
    bool x_face; /* its x is constant, so it slides along z */
    rc_material material;
    rc_track track;
    double auto_open; /* 0 for never */
} rc_door;

typedef struct rc_level {
    rc_grid grid;
    rc_vec3 cell_size;
    bool wrap, side_shade, roof, generated;
    bool used[RC_CELL_TYPES]; /* which wall types occur */
    rc_material walls[RC_CELL_TYPES], floor, ceiling;
    RC_LIST(rc_door) doors;
    uint16_t *door_numbers; /* for each cell, 1 + the index of its door, or 0; NULL with no doors */
} rc_level;

/* The corner opposite the origin. */
rc_vec3 rc_level_extent(const rc_level *level);
/* The far clipping distance in a wrapped level whose camera gives no `far`. */
double rc_level_default_far(const rc_level *level);
/* rc_material_triangle_key() of the first material that shows and has one. *place says whose it is. */
const char *rc_level_triangle_key(const rc_level *level, const char **place);

#endif
