#include "core/scene/level/level.h"

rc_vec3 rc_level_extent(const rc_level *level)
{
    const rc_vec3 size = level->cell_size;
    return rc_vec(level->grid.width * size.x, size.y, level->grid.depth * size.z);
}

double rc_level_default_far(const rc_level *level)
{
    /* At 256 cells a wall is two pixels high, and the HDL core still has time for every ray. */
    const rc_vec3 size = level->cell_size;
    return fmax(256 * fmin(size.x, size.z), fmax(level->grid.width * size.x, level->grid.depth * size.z));
}

const char *rc_level_triangle_key(const rc_level *level, const char **place)
{
    const char *key = rc_material_triangle_key(&level->floor);
    *place = "level.floor";
    if (!key && level->roof) {
        key = rc_material_triangle_key(&level->ceiling);
        *place = "level.ceiling";
    }
    for (int type = 1; !key && type < RC_CELL_TYPES; type++) {
        key = level->used[type] ? rc_material_triangle_key(&level->walls[type]) : NULL;
        *place = "level.walls";
    }
    for (size_t i = 0; !key && i < level->doors.count; i++) {
        key = rc_material_triangle_key(&level->doors.items[i].material);
        *place = "level.doors";
    }
    return key;
}
