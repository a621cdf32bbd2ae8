/* Wavefront OBJ files. */
#ifndef RC_SCENE_MODEL_OBJ_H
#define RC_SCENE_MODEL_OBJ_H

#include "core/scene/mesh.h"

/* The mesh's memory is of `arena`, its textures are the loader's, and its normals are as long as the file has
 * them. Without `materials`, no MTL file is read. */
rc_status rc_obj_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                      rc_error *err);

#endif
