/* Reads PLY models, as text or in either byte order: faces, strips and edges, or else a cloud of points.
 * ply_header.h says what the properties mean, and ply_record.h reads their values. */
#ifndef RC_SCENE_MODEL_PLY_H
#define RC_SCENE_MODEL_PLY_H

#include "core/scene/mesh.h"

/* The mesh is allocated from `arena`, and its textures belong to the loader. If `materials` is false, no
 * texture is read. */
rc_status rc_ply_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                      rc_error *err);

#endif
