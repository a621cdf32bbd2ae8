/* Reads STL models, text or binary. Equal corners are welded into one vertex. The normals in the file are not
 * used, as the corners imply them. */
#ifndef RC_SCENE_MODEL_STL_H
#define RC_SCENE_MODEL_STL_H

#include "core/scene/mesh.h"

/* Whether a file of `size` bytes that begins with `start` has the marks of either form. */
bool rc_looks_like_stl(rc_bytes start, uint64_t size);
/* The mesh is allocated from `arena`. */
rc_status rc_stl_read(rc_loader *loader, rc_arena *arena, const char *path, rc_mesh *out, rc_error *err);

#endif
