/* Reads Wavefront OBJ models, with their MTL materials, into a mesh. (mif.h reads the other model format.)
 *
 * obj_prescan.h sizes the lists, obj_fast.h reads the common lines, and obj.c reads the rest through
 * obj_lexer.h and gives every message. Convex polygons become triangle fans, and concave ones are
 * triangulated by ear clipping (triangulate.h). mtl.h and obj_materials.h handle materials. */
#ifndef RC_SCENE_MODEL_OBJ_H
#define RC_SCENE_MODEL_OBJ_H

#include "core/scene/model/mtl.h"

/* The mesh is allocated from `arena`, and its textures belong to the loader. Normals are not normalised. */
rc_status rc_obj_read(rc_loader *loader, rc_arena *arena, const char *path, rc_mtl_reading materials,
                      rc_mesh *out, rc_error *err);

#endif
