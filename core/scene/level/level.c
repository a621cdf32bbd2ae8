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
