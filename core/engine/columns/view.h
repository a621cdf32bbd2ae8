/* The camera of the column engines, in fixed point. Positions are in cells. Depths are in units of the
 * shorter of a cell's sides along x and z. Pitch moves the horizon (y-shearing). */
#ifndef RC_ENGINE_COLUMNS_VIEW_H
#define RC_ENGINE_COLUMNS_VIEW_H

#include "core/scene/scene.h"

enum { RC_MAX_LEVEL_UNITS = 16384, RC_MAX_HORIZON_SHIFT = 16000, RC_ROW_ONE = 1 << 8 };

typedef struct rc_view {
    rc_player eye;
    uint32_t eye_drop;        /* Q0.16: how far the eye is below the ceiling, in wall heights */
    int32_t first_row;        /* Q16.8: how far the centre of row 0 is below the horizon, in pixels */
    rc_ratio row_scale;       /* turns a Q16.16 depth into Q8.24 wall heights per row */
    uint32_t near, far;       /* Q16.16 depths */
    const uint32_t *openings; /* Q1.16, of each door; left to the caller of rc_view_from() */
} rc_view;

double rc_level_unit(const rc_level *level);
/* `engine` is the name for messages. */
rc_status rc_view_accepts(const char *engine, const rc_scene *scene, rc_error *err);
rc_status rc_view_accepts_pose(const char *engine, const rc_scene *scene, const rc_pose *pose, rc_error *err);
rc_view rc_view_from(const rc_scene *scene, const rc_pose *pose);
uint32_t rc_fixed_opening(const rc_level *level, const rc_door *door, const rc_frame_state *state);
/* The tangent of each column's angle from the view's direction, in Q8.24. */
void rc_column_tangents(const rc_scene *scene, double fov, int32_t *out);

#endif
