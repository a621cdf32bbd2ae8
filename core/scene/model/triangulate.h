/* Polygon triangulation: a triangle fan if it is convex, and otherwise ear clipping. */
#ifndef RC_SCENE_MODEL_TRIANGULATE_H
#define RC_SCENE_MODEL_TRIANGULATE_H

#include "core/base/arena.h"
#include "core/scene/vector.h"

#include <stdint.h>

/* Writes count - 2 triangles, as indices into `corners`, wound as the polygon is. A convex polygon gives the
 * fan round corner 0. One that crosses itself or has no area gives triangles that only share its corners. */
rc_status rc_polygon_triangulate(const rc_vec3 *corners, uint32_t count, uint32_t (*out)[3], rc_error *err);

#endif
