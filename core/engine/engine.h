/* The four rendering engines, behind one interface (interface.h). raycast/ and portal/ find the wall that
 * each screen column shows, and share columns/ to texture it. trace/ and raster/ find the triangle that each
 * pixel shows, and share triangles/ to shade it. A frame depends only on the scene and its state. */
#ifndef RC_ENGINE_ENGINE_H
#define RC_ENGINE_ENGINE_H

#include "core/engine/interface.h"

/* Whether that engine can draw every frame of the scene. */
rc_status rc_engine_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err);
/* Appends to a refusal which engines can draw the scene, if any. */
void rc_engine_suggest(const rc_scene *scene, rc_error *err);
/* Prepares the scene for its engine. */
rc_status rc_world_create(rc_arena *arena, const rc_scene *scene, rc_world *out, rc_error *err);

#endif
