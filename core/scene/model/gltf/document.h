/* A glTF or GLB file, parsed and checked, so that reading its keys and following its indices cannot fail. */
#ifndef RC_SCENE_MODEL_GLTF_DOCUMENT_H
#define RC_SCENE_MODEL_GLTF_DOCUMENT_H

#include "core/base/text.h"
#include "core/scene/loader.h"
#include "core/scene/model/gltf/format.h"

/* For a file together with its buffers, and its sparse accessors written out. */
enum { RC_GLTF_MAX_BYTES = 768 << 20 };

/* Starts as {loader, scratch, err}. */
typedef struct rc_gltf {
    rc_loader *loader;
    rc_arena *scratch;
    rc_error *err;
    rc_json json;
    rc_bytes binary; /* a GLB file's second chunk */
    size_t bytes;    /* counted towards the limit so far */
    struct {
        const cJSON **items;
        size_t count;
    } lists[RC_GLTF_LISTS];
    const char **paths[RC_GLTF_IMAGES + 1]; /* by buffer and by image; NULL for one that is no file */
    /* These are opened when they are first needed. */
    rc_bytes *buffers;
    struct rc_accessor *accessors;
    rc_strings left_out;
} rc_gltf;

#define rc_bad_gltf(gltf, item, ...) rc_bad_json((gltf)->err, &(gltf)->json, item, __VA_ARGS__)

rc_status rc_gltf_open(rc_gltf *gltf, const char *path);

static inline size_t rc_gltf_size(const cJSON *object, const char *key)
{
    return (size_t)rc_json_number(object, key);
}

/* NULL if `index` is. */
static inline const cJSON *rc_gltf_item(const rc_gltf *gltf, rc_gltf_list list, const cJSON *index)
{
    return index ? gltf->lists[list].items[index->valueint] : NULL;
}

/* Counts memory that `item` is about to take towards the limit. */
rc_status rc_gltf_count_bytes(rc_gltf *gltf, const cJSON *item, uint64_t bytes);
/* Notes something that is not drawn, for one warning that names them all. `what` is not copied. */
rc_status rc_gltf_leave_out(rc_gltf *gltf, const char *what);
void rc_gltf_warn_of_left_out(const rc_gltf *gltf);

#endif
