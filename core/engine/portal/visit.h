/* Finds the wall of each column by going from room to room. Arrays of two are for x and z. */
#ifndef RC_ENGINE_PORTAL_VISIT_H
#define RC_ENGINE_PORTAL_VISIT_H

#include "core/engine/columns/view.h"
#include "core/engine/portal/rooms.h"

enum { RC_W_BITS = 28 };

/* One entry of the w-buffer. */
typedef struct rc_seen_wall {
    int64_t w; /* 1 / depth, with RC_W_BITS fraction bits; the largest wins */
    rc_corner left, right;
    uint8_t type;
} rc_seen_wall;

/* A room to draw, and the columns from `left` up to `right` that it shows in. */
typedef struct rc_window {
    uint32_t room;
    int left, right, depth;
} rc_window;

/* Starts as {0}, and keeps its memory from frame to frame. */
typedef struct rc_visit {
    int64_t eye[2];    /* cells with 25 fraction bits; odd, so never on a portal, wall or corner */
    int64_t ahead[2];  /* Q.24 cells a unit of depth */
    int64_t across[2]; /* the same, from the picture's middle to its right edge */
    rc_seen_wall *walls;
    rc_window *queue;
    uint32_t *stamps; /* a room that this frame visited has `stamp` */
    uint32_t stamp;
    int rooms_visited, walls_drawn;
} rc_visit;

rc_status rc_visit_rooms(rc_arena *arena, const rc_scene *scene, const rc_rooms *rooms, const rc_pose *pose,
                         rc_player eye, rc_visit *visit, rc_error *err);

#endif
