/* Portal traversal: finds each column's wall by going from room to room. Arrays of two are for x and z. */
#ifndef RC_ENGINE_PORTAL_TRAVERSAL_H
#define RC_ENGINE_PORTAL_TRAVERSAL_H

#include "core/engine/columns/surfaces.h"
#include "core/engine/columns/view.h"
#include "core/engine/portal/rooms.h"

enum { RC_W_BITS = 28, RC_EYE_BITS = 25 };

/* One entry of the w-buffer. */
typedef struct rc_visible_wall {
    int64_t w;                  /* 1 / depth, with RC_W_BITS fraction bits; the largest wins */
    rc_grid_corner left, right; /* of a door: the ends of the side of its cell that is beside it */
    uint16_t type;
} rc_visible_wall;

/* A room to draw, and the columns from `left` up to `right` that it shows in. */
typedef struct rc_portal_window {
    uint32_t room;
    int left, right, depth;
} rc_portal_window;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_portal_traversal {
    int64_t eye[2];    /* cells with RC_EYE_BITS of fraction; odd, so never on a portal, wall or corner */
    int64_t ahead[2];  /* Q.24 cells per unit of depth */
    int64_t across[2]; /* the same, from the picture's centre to its right edge */
    rc_visible_wall *walls;
    rc_portal_window *queue;
    uint32_t *last_visited; /* for each room, the last `frame_number` that visited it */
    uint32_t frame_number;
    int rooms_visited, walls_drawn;
} rc_portal_traversal;

rc_status rc_traverse_portals(rc_arena *arena, const rc_scene *scene, const rc_rooms *rooms,
                              const rc_pose *pose, const rc_view *view, rc_portal_traversal *traversal,
                              rc_error *err);

#endif
