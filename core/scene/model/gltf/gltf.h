/* Reads a glTF 2.0 model, as JSON or GLB, into one mesh.
 *
 * document.h parses the file and checks it against format.h. buffers.h and accessor.h reach its binary data.
 * nodes.h says where each mesh is shown, primitive.h and materials.h what it consists of, and assembly.h
 * copies it there. The copies are counted first, so a model past a limit is refused before it takes memory.
 */
#ifndef RC_SCENE_MODEL_GLTF_GLTF_H
#define RC_SCENE_MODEL_GLTF_GLTF_H

#include "core/scene/mesh.h"

/* The mesh is allocated from `arena`, and its textures belong to the loader. If `materials` is false, the
 * mesh is plain white and no texture is read. */
rc_status rc_gltf_read(rc_loader *loader, rc_arena *arena, const char *path, bool materials, rc_mesh *out,
                       rc_error *err);

#endif
