/* What our lighting can show of a glTF material: its base colour, alpha mask and emission. */
#ifndef RC_SCENE_MODEL_GLTF_MATERIALS_H
#define RC_SCENE_MODEL_GLTF_MATERIALS_H

#include "core/scene/mesh.h"
#include "core/scene/model/gltf/document.h"

/* A set of texture coordinates, and the affine map from them to ours. */
typedef struct rc_gltf_mapping {
    int set;
    rc_uv along_u, along_v, origin;
} rc_gltf_mapping;

typedef struct rc_gltf_material {
    rc_material_instance instance;
    rc_vec3 factor; /* the base colour, in linear light */
    bool uses_alpha;
    rc_gltf_mapping mapping;
    uint32_t variants[2][2]; /* by `textured` and `colored`: an index of the mesh's instances + 1, or 0 */
} rc_gltf_material;

/* Starts as {gltf}. Each material and image is read when it is first needed. */
typedef struct rc_gltf_materials {
    rc_gltf *gltf;
    rc_gltf_material **read; /* by index + 1, after the default */
    struct rc_gltf_image *images;
} rc_gltf_materials;

/* The material that `index` names, or with NULL a plain white one. */
rc_status rc_gltf_material_of(rc_gltf_materials *materials, const cJSON *index, rc_gltf_material **out);
/* Its instance in `mesh`, for a primitive with or without texture coordinates and vertex colours. Those
 * colours must have been multiplied by `factor`. */
rc_status rc_gltf_material_instance(rc_arena *arena, rc_gltf_material *material, bool textured, bool colored,
                                    rc_mesh *mesh, uint32_t *out, rc_error *err);

#endif
