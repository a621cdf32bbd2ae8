/* A level's sliding doors: sheets of no thickness through the middle of a cell. */
#ifndef RC_SCENE_LEVEL_DOORS_H
#define RC_SCENE_LEVEL_DOORS_H

#include "core/scene/level/level.h"

extern const rc_type rc_door_type;

/* Adds those of a checked list to a level that has its cells. */
rc_status rc_doors_read(rc_loader *loader, const rc_json *file, const cJSON *list, rc_level *level,
                        rc_error *err);
/* Checks the door's cell, and finds its `x_face`. The caller adds the place to the message. */
rc_status rc_level_add_door(rc_arena *arena, rc_level *level, rc_door door, rc_error *err);

/* The door in a cell of the level, or NULL. */
static inline const rc_door *rc_level_door_at(const rc_level *level, int64_t x, int64_t z)
{
    const int number = level->door_numbers ? level->door_numbers[z * level->grid.width + x] : 0;
    return number ? &level->doors.items[number - 1] : NULL;
}

static inline bool rc_door_moves(const rc_door *door)
{
    return door->track.count > 1 || door->auto_open > 0;
}

/* How far it is open, from 0 to 1. */
double rc_door_opening(const rc_level *level, const rc_door *door, int frame, rc_vec3 eye);
/* Whether it lets the player through at any time. */
bool rc_door_is_always_passable(const rc_door *door);

#endif
