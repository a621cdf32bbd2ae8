/* The materials that an OBJ file uses, and the MTL files that define them. */
#ifndef RC_SCENE_MODEL_MTL_H
#define RC_SCENE_MODEL_MTL_H

#include "core/scene/mesh.h"
#include "core/scene/model/statements.h"

typedef struct rc_mtl_entry {
    rc_span name; /* empty for none */
    enum { RC_MTL_UNDEFINED, RC_MTL_BY_BARE_NAME, RC_MTL_BY_WHOLE_NAME } defined;
    rc_material material;
    rc_uv scale, offset; /* of the texture's coordinates */
    uint32_t in_bucket;  /* index + 1 of the next entry there */
} rc_mtl_entry;

/* Starts as {loader, scratch, path}. */
typedef struct rc_mtl_set {
    rc_loader *loader;
    rc_arena *scratch;
    const char *path;           /* of the OBJ file */
    RC_LIST(rc_span) libraries; /* what follows each `mtllib` */
    RC_LIST(rc_mtl_entry) entries;
    uint32_t *buckets;           /* by a name's hash: index + 1 of an entry */
    RC_LIST(uint32_t) decorated; /* the entries whose names have quotes or a comment */
    RC_LIST(const char *) files; /* that have been looked for */
} rc_mtl_set;

/* The entry of that name, which is added if it is new. */
rc_status rc_mtl_use(rc_mtl_set *set, rc_span name, uint32_t *index, rc_error *err);
/* Notes what follows an `mtllib`. */
rc_status rc_mtl_name_library(rc_mtl_set *set, rc_span line, rc_error *err);
/* Fills the entries in. What is missing gets a warning, and stays plain white. */
rc_status rc_mtl_load(rc_mtl_set *set, rc_error *err);

#endif
