/* The header of a PLY file: its elements, their properties, and what each of those means to us. */
#ifndef RC_SCENE_MODEL_PLY_HEADER_H
#define RC_SCENE_MODEL_PLY_HEADER_H

#include "core/base/text.h"
#include "core/scene/model/scalar.h"
#include "core/scene/model/window.h"

typedef enum rc_ply_format { RC_PLY_TEXT, RC_PLY_LITTLE_ENDIAN, RC_PLY_BIG_ENDIAN } rc_ply_format;
typedef enum rc_ply_kind { RC_PLY_VERTEX, RC_PLY_FACE, RC_PLY_EDGE, RC_PLY_STRIPS, RC_PLY_OTHER } rc_ply_kind;

/* A vector's roles follow one another. The last two are lists. */
typedef enum rc_ply_role {
    RC_PLY_SKIPPED,
    RC_PLY_POSITION,
    RC_PLY_NORMAL = RC_PLY_POSITION + 3,
    RC_PLY_UV = RC_PLY_NORMAL + 3,
    RC_PLY_COLOR = RC_PLY_UV + 2,
    RC_PLY_ALPHA = RC_PLY_COLOR + 3,
    RC_PLY_SPLAT_COLOR, /* the constant term of a Gaussian splat's spherical harmonics */
    RC_PLY_ENDS = RC_PLY_SPLAT_COLOR + 3,
    RC_PLY_TEXTURE_NUMBER = RC_PLY_ENDS + 2,
    RC_PLY_CORNERS,
    RC_PLY_CORNER_UVS,
    RC_PLY_ROLES
} rc_ply_role;

typedef struct rc_ply_property {
    const char *name;
    bool is_list;
    rc_scalar count_type, type;
    rc_ply_role role;
} rc_ply_property;

typedef struct rc_ply_element {
    const char *name;
    rc_ply_kind kind;
    uint64_t count;
    int64_t line;
    RC_LIST(rc_ply_property) properties;
    uint32_t roles;                /* a bit for each that a property has */
    rc_scalar types[RC_PLY_ROLES]; /* of those properties */
} rc_ply_element;

typedef struct rc_ply_header {
    rc_ply_format format;
    RC_LIST(rc_ply_element) elements;
    rc_strings textures; /* as MeshLab names them: "comment TextureFile NAME" */
} rc_ply_header;

/* Whether the element has `count` roles from `first` on. */
static inline bool rc_ply_has(const rc_ply_element *element, rc_ply_role first, int count)
{
    return (~element->roles >> first & ((1u << count) - 1)) == 0;
}

/* Leaves the window at the data, which is then known to be large enough for the elements' counts. */
rc_status rc_ply_header_read(rc_arena *arena, rc_window *window, const rc_warnings *warnings,
                             rc_ply_header *out);

#endif
