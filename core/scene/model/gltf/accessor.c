#include "core/scene/model/gltf/accessor.h"

#include "core/scene/model/gltf/buffers.h"

enum { FIRST_COMPONENT_TYPE = 5120, LARGEST_ELEMENT = 16 * sizeof(float) };

static size_t element_size(const rc_accessor *accessor)
{
    return (size_t)accessor->components * (size_t)rc_scalar_size(accessor->type);
}

static rc_scalar component_type(const cJSON *item)
{
    return (rc_scalar)(rc_json_int(item, "componentType") - FIRST_COMPONENT_TYPE);
}

rc_status rc_accessor_check_integers(rc_gltf *gltf, const cJSON *item, rc_scalar type)
{
    return type == RC_FLOAT ? rc_bad_gltf(gltf, item, "indices must be integers, and these are floats")
                            : RC_OK;
}

/* Sets `data` and `stride` from the `bufferView` and `byteOffset` of `item`. */
static rc_status locate(rc_gltf *gltf, const cJSON *item, rc_accessor *accessor)
{
    const cJSON *index = rc_json_get(item, "bufferView");
    rc_bytes view;
    RC_TRY(rc_gltf_view(gltf, index, &view));
    const size_t size = element_size(accessor), offset = rc_gltf_size(item, "byteOffset"),
                 stride = rc_gltf_size(rc_gltf_item(gltf, RC_GLTF_VIEWS, index), "byteStride");
    if (stride && stride < size)
        return rc_bad_gltf(gltf, item,
                           "has elements of %zu bytes, but bufferViews[%d] has a byteStride of %zu", size,
                           index->valueint, stride);
    accessor->stride = stride ? stride : size;
    const size_t end = accessor->count ? offset + (accessor->count - 1) * accessor->stride + size : offset;
    if (end > view.size)
        return rc_bad_gltf(gltf, item, "its %zu elements end at byte %zu, but bufferViews[%d] has %zu",
                           accessor->count, end, index->valueint, view.size);
    accessor->data = view.data + offset;
    return RC_OK;
}

static rc_status open_sparse(rc_gltf *gltf, const cJSON *sparse, rc_accessor *indices, rc_accessor *values)
{
    const cJSON *item = rc_json_get(sparse, "indices");
    const size_t count = rc_gltf_size(sparse, "count");
    if (count > values->count)
        return rc_bad_gltf(gltf, sparse, "replaces %zu elements of %zu", count, values->count);
    *indices = (rc_accessor){.count = count, .type = component_type(item), .components = 1};
    values->count = count;
    RC_TRY(rc_accessor_check_integers(gltf, item, indices->type));
    RC_TRY(locate(gltf, item, indices));
    return locate(gltf, rc_json_get(sparse, "values"), values);
}

static rc_status write_out(rc_gltf *gltf, const cJSON *sparse, const rc_accessor *indices,
                           const rc_accessor *values, rc_accessor *accessor)
{
    const size_t size = element_size(accessor);
    uint8_t *dense;
    RC_TRY(rc_gltf_count_bytes(gltf, sparse, accessor->count * size));
    RC_NEW(gltf->scratch, dense, accessor->count * size, gltf->err);
    for (size_t i = 0; accessor->stride && i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    for (size_t i = 0; i < indices->count; i++) {
        const size_t index = rc_accessor_index(indices, i);
        if (index >= accessor->count)
            return rc_bad_gltf(gltf, sparse, "replaces the element %zu; they count from 0, and there are %zu",
                               index, accessor->count);
        memcpy(dense + index * size, values->data + i * values->stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
    return RC_OK;
}

static rc_status read_accessor(rc_gltf *gltf, const cJSON *item, rc_accessor *accessor)
{
    static const uint8_t ZEROS[LARGEST_ELEMENT];
    const cJSON *sparse = rc_json_get(item, "sparse");
    accessor->data = ZEROS;
    accessor->count = rc_gltf_size(item, "count");
    accessor->type = component_type(item);
    accessor->normalized = rc_json_flag(item, "normalized");
    rc_accessor indices, values = *accessor;
    if (sparse)
        RC_TRY(open_sparse(gltf, sparse, &indices, &values));
    if (rc_json_get(item, "bufferView"))
        RC_TRY(locate(gltf, item, accessor));
    else if (accessor->count > gltf->bytes)
        return rc_bad_gltf(gltf, item,
                           "counts %zu elements with no bufferView, more than the model has bytes",
                           accessor->count);
    return sparse ? write_out(gltf, sparse, &indices, &values, accessor) : RC_OK;
}

rc_status rc_accessor_open(rc_gltf *gltf, const cJSON *index, int least, int most, const rc_accessor **out)
{
    static const int COMPONENTS[] = {1, 2, 3, 4, 0, 0, 16}; /* Nothing that we read is MAT2 or MAT3. */
    const cJSON *item = rc_gltf_item(gltf, RC_GLTF_ACCESSORS, index);
    *out = NULL;
    if (!item)
        return RC_OK;
    if (!gltf->accessors)
        RC_NEW(gltf->scratch, gltf->accessors, gltf->lists[RC_GLTF_ACCESSORS].count, gltf->err);
    rc_accessor *accessor = &gltf->accessors[index->valueint];
    if (!accessor->data)
        accessor->components = COMPONENTS[rc_json_word(item, "type", rc_gltf_shapes)];
    if (accessor->components < least || accessor->components > most)
        return rc_bad_gltf(gltf, index, "needs %s, but accessors[%d] is %s",
                           least > 4 ? "MAT4" : rc_gltf_shapes[least - 1], index->valueint,
                           rc_json_text(item, "type"));
    *out = accessor;
    return accessor->data ? RC_OK : read_accessor(gltf, item, accessor);
}
