/* Leaves out the sprites in rooms that the traversal did not visit. */
#ifndef RC_ENGINE_PORTAL_SPRITE_CULLING_H
#define RC_ENGINE_PORTAL_SPRITE_CULLING_H

#include "core/engine/portal/traversal.h"

typedef struct rc_visited_rooms {
    const rc_level *level;
    const rc_rooms *rooms;
    const rc_portal_traversal *traversal;
} rc_visited_rooms;

/* An rc_sprite_filter whose context is an rc_visited_rooms. */
bool rc_sprite_in_visited_room(const void *context, const rc_sprite *sprite);

#endif
