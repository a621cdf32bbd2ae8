/* A primitive of a glTF mesh: its accessors, checked against each other, and how much it adds to our mesh. */
#ifndef RC_SCENE_MODEL_GLTF_PRIMITIVE_H
#define RC_SCENE_MODEL_GLTF_PRIMITIVE_H

#include "core/scene/model/gltf/accessor.h"
#include "core/scene/model/gltf/materials.h"

typedef enum rc_gltf_mode {
    RC_GLTF_POINTS,
    RC_GLTF_LINES,
    RC_GLTF_LINE_LOOP,
    RC_GLTF_LINE_STRIP,
    RC_GLTF_TRIANGLES,
    RC_GLTF_TRIANGLE_STRIP,
    RC_GLTF_TRIANGLE_FAN
} rc_gltf_mode;

enum { RC_GLTF_JOINT_SETS = 4 }; /* of four joints each */

typedef struct rc_gltf_primitive {
    const cJSON *item, *targets;
    rc_gltf_mode mode;
    const rc_accessor *positions; /* Any of the others may be NULL. */
    const rc_accessor *indices, *normals, *uvs, *colors, *joints[RC_GLTF_JOINT_SETS],
        *weights[RC_GLTF_JOINT_SETS];
    rc_gltf_material *material;
    size_t corners;
    size_t shapes;   /* triangles, lines or points; 0 if there is nothing to draw */
    size_t vertices; /* at most */
} rc_gltf_primitive;

/* If `painted` is false, it is plain white and no texture is read. */
rc_status rc_gltf_primitive_open(rc_gltf_materials *materials, const cJSON *item, bool painted,
                                 rc_gltf_primitive *out);

#endif
