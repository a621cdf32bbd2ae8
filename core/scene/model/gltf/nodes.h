/* A glTF file's node hierarchy: where the default scene puts each mesh, and where the joints of skins are. */
#ifndef RC_SCENE_MODEL_GLTF_NODES_H
#define RC_SCENE_MODEL_GLTF_NODES_H

#include "core/scene/model/gltf/accessor.h"
#include "core/scene/model/gltf/affine.h"

/* Each joint's transform from the mesh's space to the world. */
typedef RC_LIST(rc_affine) rc_gltf_skin;

/* A node that shows a mesh. */
typedef struct rc_gltf_placement {
    const cJSON *node;
    const rc_affine *world;
    const rc_gltf_skin *skin; /* may be NULL */
    size_t copies;            /* 1, but for EXT_mesh_gpu_instancing */
    const rc_accessor *translations, *rotations, *scales;
} rc_gltf_placement;

typedef RC_LIST(rc_gltf_placement) rc_gltf_placements;

/* Refuses a cycle, and a node with two parents. So there are no more placements than nodes. */
rc_status rc_gltf_place_meshes(rc_gltf *gltf, rc_gltf_placements *out);
rc_affine rc_gltf_transform_of_copy(const rc_gltf_placement *placement, size_t copy);

#endif
