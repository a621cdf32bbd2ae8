/* A first pass over an OBJ file that counts its kinds of line with SIMD, so that the mesh's lists need not
 * grow. */
#ifndef RC_SCENE_MODEL_OBJ_PRESCAN_H
#define RC_SCENE_MODEL_OBJ_PRESCAN_H

#include "core/scene/mesh.h"

/* Reserves in an empty mesh the room that the text probably needs. Refuses a file whose counts alone are past
 * a limit. */
rc_status rc_obj_reserve(rc_arena *arena, const char *path, const char *text, const char *end, rc_mesh *mesh,
                         rc_error *err);

#endif
