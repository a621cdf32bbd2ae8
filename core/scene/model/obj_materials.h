/* Turns an OBJ file's materials and vertex colours into material instances. */
#ifndef RC_SCENE_MODEL_OBJ_MATERIALS_H
#define RC_SCENE_MODEL_OBJ_MATERIALS_H

#include "core/scene/model/mtl.h"

/* Only the whole file tells whether its colours run to 1 or to 255, so both readings are kept. */
typedef struct rc_obj_color {
    rc_color of_1, of_255;
    bool given;
} rc_obj_color;

/* Starts as {0}. */
typedef struct rc_obj_colors {
    RC_LIST(rc_obj_color) by_position; /* up to the last position that has a colour */
    bool to_255;
} rc_obj_colors;

/* Must be called in order of `position`. */
rc_status rc_obj_colors_set(rc_arena *scratch, rc_obj_colors *colors, size_t position, const double rgb[3],
                            rc_error *err);
/* On entry, each `material_instance` in `mesh` is an index into the entries of `materials`. */
rc_status rc_obj_assign_materials(rc_arena *arena, const rc_mtl_set *materials, const rc_obj_colors *colors,
                                  rc_mesh *mesh, rc_error *err);

#endif
