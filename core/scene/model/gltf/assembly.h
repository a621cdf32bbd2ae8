/* Adds one copy of a glTF primitive to our mesh: its vertices morphed, skinned and transformed, and its
 * strips, fans and loops taken apart. */
#ifndef RC_SCENE_MODEL_GLTF_ASSEMBLY_H
#define RC_SCENE_MODEL_GLTF_ASSEMBLY_H

#include "core/scene/model/gltf/nodes.h"
#include "core/scene/model/gltf/primitive.h"

/* Starts as {gltf, arena, mesh}. The mesh has room for all that is added. Its normals, texture coordinates
 * and colours run parallel to its positions, or have no room at all. */
typedef struct rc_gltf_assembly {
    rc_gltf *gltf;
    rc_arena *arena;
    rc_mesh *mesh;
    size_t non_finite_colors;
    /* Primitives may share one long accessor. Each then takes only the vertices that its indices name. */
    RC_LIST(uint32_t) used;   /* the elements that it takes */
    RC_LIST(uint32_t) places; /* by element: its index in `used` + 1, or 0 */
} rc_gltf_assembly;

/* `weights` are of the morph targets, and may be NULL, as may `skin`. */
rc_status rc_gltf_assemble(rc_gltf_assembly *assembly, const rc_gltf_primitive *primitive,
                           const rc_affine *transform, const rc_gltf_skin *skin, const cJSON *weights);

#endif
