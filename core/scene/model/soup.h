/* Many exporters write triangle soup, where no corners share a vertex. That has six times the vertices that
 * it needs, and engines spend time and memory on each. */
#ifndef RC_SCENE_MODEL_SOUP_H
#define RC_SCENE_MODEL_SOUP_H

#include "core/scene/mesh.h"

/* If the mesh is a large soup, merges its equal positions, normals and texture coordinates, and gives their
 * memory back to `arena`. No pixel changes, unless normals are smoothed afterwards. */
rc_status rc_mesh_weld_soup(rc_arena *arena, rc_mesh *mesh, rc_error *err);

#endif
