/* A level as triangles. */
#ifndef RC_SCENE_LEVEL_LEVEL_MESH_H
#define RC_SCENE_LEVEL_LEVEL_MESH_H

#include "core/scene/level/level.h"
#include "core/scene/mesh.h"

size_t rc_level_triangle_count(const rc_level *level);
/* Fails if they and `others`, the objects' triangles, are past the limit together. */
rc_status rc_level_check_triangles(const rc_level *level, size_t others, rc_error *err);
/* Adds the wall faces that border air or the outside, the floor, the ceiling or else the walls' tops, and
 * last the doors, as their first keyframes have them. */
rc_status rc_level_add_triangles(rc_arena *arena, const rc_level *level, rc_mesh *mesh, rc_error *err);
/* Slides that door in a mesh which ends with the level's triangles. A door that is wide open has no area. */
void rc_level_slide_door(const rc_level *level, size_t index, double open, rc_mesh *mesh);

#endif
