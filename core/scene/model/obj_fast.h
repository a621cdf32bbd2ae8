/* The OBJ reader's fast path: v, vn, vt and f lines as exporters write them, which are nearly all of a large
 * file. */
#ifndef RC_SCENE_MODEL_OBJ_FAST_H
#define RC_SCENE_MODEL_OBJ_FAST_H

#include "core/base/numbers.h"
#include "core/scene/mesh.h"

enum { RC_OBJ_POSITION, RC_OBJ_UV, RC_OBJ_NORMAL };

typedef struct rc_obj_corner {
    uint32_t index[3]; /* in the order above */
} rc_obj_corner;

/* The triangle of the three `picked` corners. */
RC_INLINE rc_triangle rc_obj_triangle(const rc_obj_corner *corners, const uint32_t picked[3],
                                      uint32_t material)
{
    enum { POSITION = RC_OBJ_POSITION, UV = RC_OBJ_UV, NORMAL = RC_OBJ_NORMAL };
    const uint32_t *a = corners[picked[0]].index, *b = corners[picked[1]].index,
                   *c = corners[picked[2]].index;
    /* A triangle has normals, or texture coordinates, only if all three corners do. */
    const uint32_t no_normal =
        RC_MAX(RC_MAX(a[NORMAL], b[NORMAL]), c[NORMAL]) == RC_NO_INDEX ? RC_NO_INDEX : 0;
    const uint32_t no_uv = RC_MAX(RC_MAX(a[UV], b[UV]), c[UV]) == RC_NO_INDEX ? RC_NO_INDEX : 0;
    return (rc_triangle){{a[POSITION], b[POSITION], c[POSITION]},
                         {a[NORMAL] | no_normal, b[NORMAL] | no_normal, c[NORMAL] | no_normal},
                         {a[UV] | no_uv, b[UV] | no_uv, c[UV] | no_uv},
                         material};
}

/* If `at` is the end of a line, reads the v, vn, vt and f lines after it, and returns the end of the last one
 * read. It stops before a line that is unusual or wrong, or when a list is full, and so leaves every message
 * to the full reader. Faces need a `material`. `end` is the text's NUL. */
const char *rc_obj_read_fast(const char *at, const char *end, uint32_t material, rc_mesh *mesh);

#endif
