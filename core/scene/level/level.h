/* A grid of cells with its materials. */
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
/* How deep the eye sees into a wrapped level whose camera gives no `far`. */
double rc_level_default_far(const rc_level *level);

#endif
