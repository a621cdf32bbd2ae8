/* The quick way through an OBJ file: the lines that programs write, which are nearly all of a large one. */
#ifndef RC_SCENE_MODEL_OBJ_PLAIN_H
#define RC_SCENE_MODEL_OBJ_PLAIN_H

#include "core/base/numbers.h"
#include "core/scene/mesh.h"

enum { RC_OBJ_POSITION, RC_OBJ_UV, RC_OBJ_NORMAL };

typedef struct rc_obj_corner {
    uint32_t index[3]; /* in the order above */
} rc_obj_corner;

RC_INLINE rc_triangle rc_obj_triangle(const rc_obj_corner *corners, const uint32_t chosen[3],
                                      uint32_t material)
{
    enum { POSITION = RC_OBJ_POSITION, UV = RC_OBJ_UV, NORMAL = RC_OBJ_NORMAL };
    const uint32_t *a = corners[chosen[0]].index, *b = corners[chosen[1]].index,
                   *c = corners[chosen[2]].index;
    /* All ones unless every corner has one. */
    const uint32_t no_normal =
        RC_MAX(RC_MAX(a[NORMAL], b[NORMAL]), c[NORMAL]) == RC_NO_INDEX ? RC_NO_INDEX : 0;
    const uint32_t no_uv = RC_MAX(RC_MAX(a[UV], b[UV]), c[UV]) == RC_NO_INDEX ? RC_NO_INDEX : 0;
    return (rc_triangle){{a[POSITION], b[POSITION], c[POSITION]},
                         {a[NORMAL] | no_normal, b[NORMAL] | no_normal, c[NORMAL] | no_normal},
                         {a[UV] | no_uv, b[UV] | no_uv, c[UV] | no_uv},
                         material};
}

/* Gives the lists of an empty mesh the room that the text seems to need. Refuses what is
 * plainly past a limit. */
rc_status rc_obj_reserve(rc_arena *arena, const char *path, const char *text, const char *end, rc_mesh *mesh,
                         rc_error *err);

/* If `at` is the end of a line, reads the v, vn, vt and f lines after it, and returns the end of the last one
 * read. It stops before a line that is unusual, wrong or has no room, and so leaves every message to the full
 * reader. Faces need a `material`. `end` is the text's NUL. */
const char *rc_obj_read_plain(const char *at, const char *end, uint32_t material, rc_mesh *mesh);

#endif
