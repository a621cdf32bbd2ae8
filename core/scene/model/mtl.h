/* The materials that an OBJ file uses, and the MTL files that define them. */
#ifndef RC_SCENE_MODEL_MTL_H
#define RC_SCENE_MODEL_MTL_H

#include "core/scene/mesh.h"
#include "core/scene/model/obj_lexer.h"

/* Both readings are described in mtl_reading.h. */
typedef enum rc_mtl_reading { RC_NO_MTL, RC_BASIC_MTL, RC_FULL_MTL } rc_mtl_reading;

enum { RC_MAP_KD, RC_MAP_D, RC_MAP_KE, RC_MAP_COUNT };

typedef struct rc_mtl_map {
    const char *path;        /* NULL if the material has no such map */
    const rc_image *texture; /* NULL if it is not loaded */
    rc_uv scale, offset;     /* of the texture's coordinates */
    bool clamped;
} rc_mtl_map;

typedef struct rc_mtl_entry {
    rc_string_view name; /* empty for none */
    enum { RC_MTL_UNDEFINED, RC_MTL_BY_BARE_NAME, RC_MTL_BY_WHOLE_NAME } defined;
    rc_material material; /* in the basic reading, until rc_mtl_apply_reading() */
    rc_mtl_map maps[RC_MAP_COUNT];
    double illumination, dissolve; /* illum and d */
    rc_color emission;
    bool has_emission;
    /* By any face, by one with texture coordinates, and by one that reaches past a clamped map_Kd. */
    bool used, used_with_uvs, used_past_edges;
    uint32_t next_in_bucket; /* index + 1, or 0 */
} rc_mtl_entry;

/* Starts as {loader, scratch, path, reading}. */
typedef struct rc_mtl_set {
    rc_loader *loader;
    rc_arena *scratch;
    const char *path; /* of the OBJ file */
    rc_mtl_reading reading;
    RC_LIST(rc_string_view) libraries; /* what follows each `mtllib` */
    RC_LIST(rc_mtl_entry) entries;
    uint32_t *buckets;                     /* a hash table of names: index + 1 of the first entry */
    RC_LIST(uint32_t) quoted_or_commented; /* indices of the entries with such names */
    RC_LIST(const char *) files;           /* the MTL paths that have been tried */
} rc_mtl_set;

/* The first map that is loaded, whose options stand for all. */
const rc_mtl_map *rc_mtl_first_map(const rc_mtl_entry *entry);
/* Exporters name the file of map_Kd again in map_d, and mean its alpha. */
bool rc_mtl_has_own_opacity_map(const rc_mtl_entry *entry);
/* The entry of that name, which is added if it is new. */
rc_status rc_mtl_find_or_add(rc_mtl_set *set, rc_string_view name, uint32_t *index, rc_error *err);
/* Records what follows an `mtllib`. */
rc_status rc_mtl_add_library(rc_mtl_set *set, rc_string_view line, rc_error *err);
/* Reads the MTL files into the entries. A missing file or material gets a warning, and stays plain white. */
rc_status rc_mtl_load(rc_mtl_set *set, rc_error *err);

#endif
