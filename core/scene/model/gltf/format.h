/* The keys of glTF 2.0 that bear on a picture. Others are dropped and not refused. */
#ifndef RC_SCENE_MODEL_GLTF_FORMAT_H
#define RC_SCENE_MODEL_GLTF_FORMAT_H

#include "core/json/known_keys.h"

/* The lists at the top of a file, whose items other items name by index. */
typedef enum rc_gltf_list {
    RC_GLTF_BUFFERS,
    RC_GLTF_IMAGES,
    RC_GLTF_VIEWS,
    RC_GLTF_ACCESSORS,
    RC_GLTF_SAMPLERS,
    RC_GLTF_TEXTURES,
    RC_GLTF_MATERIALS,
    RC_GLTF_MESHES,
    RC_GLTF_SKINS,
    RC_GLTF_NODES,
    RC_GLTF_SCENES,
    RC_GLTF_LISTS
} rc_gltf_list;

/* Its first fields are those lists, in order. The type of an index has the list's key as its `name`. */
extern const rc_type rc_gltf_type;
/* The values of an accessor's `type`. */
extern const char *const rc_gltf_shapes[];

/* An extension's object, or NULL. */
static inline const cJSON *rc_gltf_extension(const cJSON *item, const char *name)
{
    return rc_json_get(rc_json_get(item, "extensions"), name);
}

#endif
