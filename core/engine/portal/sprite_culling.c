#include "core/engine/portal/sprite_culling.h"

/* A sprite that covers more cells along an axis is not worth testing. */
enum { MAX_CELLS = 4 };

/* A sprite turns with the view, so it is tested by the square that it turns in. */
bool rc_sprite_in_visited_room(const void *context, const rc_sprite *sprite)
{
    const rc_visited_rooms *visited = context;
    const rc_level *level = visited->level;
    const rc_portal_traversal *traversal = visited->traversal;
    if (!level->roof && sprite->position.y + sprite->height > level->cell_size.y)
        return true;
    int64_t low[2], high[2];
    for (int i = 0; i < 2; i++) {
        low[i] =
            (int64_t)floor((sprite->position.axis[2 * i] - sprite->width / 2) / level->cell_size.axis[2 * i]);
        high[i] =
            (int64_t)floor((sprite->position.axis[2 * i] + sprite->width / 2) / level->cell_size.axis[2 * i]);
        if (high[i] - low[i] >= MAX_CELLS)
            return true;
    }
    for (int64_t z = low[1]; z <= high[1]; z++)
        for (int64_t x = low[0]; x <= high[0]; x++) {
            if (!rc_grid_holds(&level->grid, x, z) ||
                (x == traversal->eye[0] >> RC_EYE_BITS && z == traversal->eye[1] >> RC_EYE_BITS))
                return true;
            const uint32_t room = visited->rooms->of_cell[z * level->grid.width + x];
            if (room != RC_NO_ROOM && traversal->last_visited[room] == traversal->frame_number)
                return true;
        }
    return false;
}
