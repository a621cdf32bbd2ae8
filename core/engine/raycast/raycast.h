/* The grid raycaster, and the model of the HDL raycast core. It casts one ray for each screen column through
 * the level's cells by DDA (Amanatides and Woo's grid traversal), in fixed point. The column renderer
 * (columns/renderer.h) then textures the walls, floor and ceiling. */
#ifndef RC_ENGINE_RAYCAST_RAYCAST_H
#define RC_ENGINE_RAYCAST_RAYCAST_H

#include "core/engine/interface.h"

extern const rc_engine rc_raycast_engine;

#endif
