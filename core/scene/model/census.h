/* Holds the sums over a scene's objects to the limits. A file counts for every object that names it as soon
 * as it has been read once, so a scene with too many copies is refused before they are made. */
#ifndef RC_SCENE_MODEL_CENSUS_H
#define RC_SCENE_MODEL_CENSUS_H

#include "core/scene/mesh.h"

enum { RC_CENSUS_KINDS = 5 };

typedef struct rc_census {
    size_t *repeats; /* by object: how many others name its file; SIZE_MAX if an earlier one does */
    size_t sums[RC_CENSUS_KINDS];
    uint64_t bytes;
} rc_census;

/* `list` is the scene's "objects", checked. */
rc_status rc_census_start(rc_arena *arena, const rc_json *file, const cJSON *list, rc_census *out,
                          rc_error *err);
/* `part` is that object's shape, as read. */
rc_status rc_census_add(rc_census *census, int object, const rc_mesh *part, rc_error *err);

#endif
