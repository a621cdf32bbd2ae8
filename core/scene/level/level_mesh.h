/* A level as triangles. */
#ifndef RC_SCENE_LEVEL_LEVEL_MESH_H
#define RC_SCENE_LEVEL_LEVEL_MESH_H

#include "core/scene/level/level.h"
#include "core/scene/mesh.h"

size_t rc_level_triangle_count(const rc_level *level);
/* Fails if they and `others`, the objects' triangles, are past the limit together. */
rc_status rc_level_check_triangles(const rc_level *level, size_t others, rc_error *err);
/* Adds the wall faces that border air or the outside, then the floor and the ceiling. */
rc_status rc_level_add_triangles(rc_arena *arena, const rc_level *level, rc_mesh *mesh, rc_error *err);

#endif
