/* Checks the totals over all objects (triangles, vertices, bytes read...) against the scene's limits. Once a
 * file has been read, it counts for every object that names it, so a scene with too many copies is refused
 * before they are made. */
#ifndef RC_SCENE_OBJECT_TOTALS_H
#define RC_SCENE_OBJECT_TOTALS_H

#include "core/scene/mesh.h"

enum { RC_OBJECT_TOTALS = 5 };

typedef struct rc_object_totals {
    size_t *repeats; /* by object: how many later ones name its file; SIZE_MAX if it is one of those */
    size_t sums[RC_OBJECT_TOTALS];
    uint64_t bytes;
} rc_object_totals;

/* `list` is the scene's "objects", checked. */
rc_status rc_object_totals_init(rc_arena *arena, const rc_json *file, const cJSON *list,
                                rc_object_totals *out, rc_error *err);
/* `part` is that object's mesh. Fails if a total is now past its limit. */
rc_status rc_object_totals_add(rc_object_totals *totals, int object, const rc_mesh *part, rc_error *err);

#endif
