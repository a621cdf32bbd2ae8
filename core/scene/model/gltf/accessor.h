/* A glTF accessor: an array of numbers, vectors or matrices in a buffer view. */
#ifndef RC_SCENE_MODEL_GLTF_ACCESSOR_H
#define RC_SCENE_MODEL_GLTF_ACCESSOR_H

#include "core/scene/model/gltf/document.h"
#include "core/scene/model/scalar.h"
#include "core/scene/vector.h"

/* Every element is known to lie within its buffer. */
typedef struct rc_accessor {
    const uint8_t *data;
    size_t stride, count;
    rc_scalar type;
    int components;
    bool normalized;
} rc_accessor;

/* Opens the accessor that `index` names, which must have `least` to `most` components. *out is NULL if
 * `index` is. A sparse one is written out, once. */
rc_status rc_accessor_open(rc_gltf *gltf, const cJSON *index, int least, int most, const rc_accessor **out);

RC_INLINE double rc_accessor_number(const rc_accessor *accessor, size_t element, int component)
{
    const uint8_t *at = accessor->data + element * accessor->stride;
    if (accessor->type == RC_FLOAT)
        return rc_scalar_load(at + component * (int)sizeof(float), RC_FLOAT);
    const double value = rc_scalar_load(at + component * rc_scalar_size(accessor->type), accessor->type);
    return accessor->normalized ? RC_MAX(value / rc_scalar_max(accessor->type), -1) : value;
}

RC_INLINE rc_vec3 rc_accessor_vector(const rc_accessor *accessor, size_t element)
{
    return rc_vec(rc_accessor_number(accessor, element, 0), rc_accessor_number(accessor, element, 1),
                  rc_accessor_number(accessor, element, 2));
}

/* Fails unless the accessor, which `item` names, holds integers that can be indices. */
rc_status rc_accessor_check_integers(rc_gltf *gltf, const cJSON *item, rc_scalar type);

/* For an accessor that has passed that check. */
RC_INLINE uint32_t rc_accessor_index(const rc_accessor *accessor, size_t element)
{
    const uint8_t *at = accessor->data + element * accessor->stride;
    uint32_t wide;
    uint16_t narrow;
    if (accessor->type >= RC_INT32)
        return memcpy(&wide, at, sizeof wide), wide;
    if (accessor->type >= RC_INT16)
        return memcpy(&narrow, at, sizeof narrow), narrow;
    return *at;
}

#endif
