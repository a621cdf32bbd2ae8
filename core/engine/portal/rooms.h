/* A grid's empty cells, split into rectangular rooms (sectors) with walls and portals. */
#ifndef RC_ENGINE_PORTAL_ROOMS_H
#define RC_ENGINE_PORTAL_ROOMS_H

#include "core/scene/level/level.h"

#define RC_NO_ROOM UINT32_MAX

/* A corner of the grid: x, then z. */
typedef struct rc_grid_corner {
    int16_t at[2];
} rc_grid_corner;

/* A straight stretch of a room's outline with one thing behind it. */
typedef struct rc_room_edge {
    uint32_t left, right; /* corners, as seen from inside */
    uint32_t behind;      /* the room, if this is a portal; otherwise RC_NO_ROOM */
    uint8_t type;         /* of a wall; 0 at the level's open edge */
} rc_room_edge;

typedef struct rc_rooms {
    uint32_t count;                /* the first are the doors' cells, in the doors' order */
    uint32_t *of_cell;             /* RC_NO_ROOM for a solid cell */
    RC_LIST(uint32_t) first_edges; /* of each room, and then the end of the last */
    RC_LIST(rc_room_edge) edges;
    RC_LIST(rc_grid_corner) corners;
} rc_rooms;

rc_status rc_rooms_build(rc_arena *arena, const rc_level *level, rc_rooms *out, rc_error *err);
/* The outline of a single cell, which serves as the room of an eye inside a wall. */
void rc_rooms_outline_cell(const rc_rooms *rooms, const rc_grid *grid, int x, int z,
                           rc_grid_corner corners[4], rc_room_edge edges[4]);

#endif
