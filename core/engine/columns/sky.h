/* The sky of the column engines, drawn where a strip has the background. A column is one column of the
 * panorama, and steps down it as down a wall. */
#ifndef RC_ENGINE_COLUMNS_SKY_H
#define RC_ENGINE_COLUMNS_SKY_H

#include "core/engine/columns/strip.h"

/* What depends only on the field of view. */
typedef struct rc_sky_column {
    rc_angle aside; /* from the view's direction */
    uint32_t step;  /* Q8.24 heights of the panorama a row */
} rc_sky_column;

/* `tangents` are those of rc_column_tangents(). */
void rc_sky_columns(const rc_scene *scene, const rc_pose *pose, const int32_t *tangents, rc_sky_column *out);

/* Column x has sky from the row `tops[x]` up to `bottoms[x]`. Its v, a Q0.32 fraction of the panorama, is
 * `first_v[x] + y * v_step[x]` from the row `upper[x]` up to `lower[x]`, and stays at the edge beyond. */
typedef struct rc_sky_strip {
    const rc_surface *sky;
    int left, width;
    int top, bottom; /* of all the columns */
    int32_t tops[RC_STRIP_COLUMNS], bottoms[RC_STRIP_COLUMNS], upper[RC_STRIP_COLUMNS],
        lower[RC_STRIP_COLUMNS];
    uint32_t first_v[RC_STRIP_COLUMNS], v_step[RC_STRIP_COLUMNS];
    uint32_t first_texel[RC_STRIP_COLUMNS];
} rc_sky_strip;

void rc_sky_draw(const rc_scene *scene, const rc_surface *sky, const rc_sky_column *columns,
                 const rc_view *view, const rc_strip *strip, const rc_image *target);
void rc_sky_fill(const rc_sky_strip *strip, const rc_image *target);
RC_HAS_VARIANTS(rc_sky_fill);

#endif
