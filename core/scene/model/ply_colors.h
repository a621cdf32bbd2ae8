/* The colours of a PLY file's vertices, faces and edges. */
#ifndef RC_SCENE_MODEL_PLY_COLORS_H
#define RC_SCENE_MODEL_PLY_COLORS_H

#include "core/scene/mesh.h"
#include "core/scene/model/ply_header.h"

/* A colour of a real type may run to 1 or to 255, so it has two readings. Those of other types are equal. */
typedef struct rc_ply_color {
    rc_color of_1, of_255;
} rc_ply_color;

/* What has been seen so far. Starts as {0}. */
typedef struct rc_ply_colors {
    bool to_255, translucent;
    size_t non_finite;
} rc_ply_colors;

static inline bool rc_ply_has_colors(const rc_ply_element *element)
{
    return rc_ply_has(element, RC_PLY_COLOR, 3) || rc_ply_has(element, RC_PLY_SPLAT_COLOR, 3);
}

/* `values` are those of a record, by role. */
rc_ply_color rc_ply_color_of(rc_ply_colors *seen, const rc_ply_element *element, const double *values);

#endif
