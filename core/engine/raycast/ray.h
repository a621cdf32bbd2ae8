/* Casts one column's ray by DDA, step for step as the HDL core does. Arrays of two are for x and z. HDL
 * twins: rc_raycast_unit and rc_raycast_dda. */
#ifndef RC_ENGINE_RAYCAST_RAY_H
#define RC_ENGINE_RAYCAST_RAY_H

#include "core/engine/columns/strip.h"

/* The constants of a scene. */
typedef struct rc_caster {
    const rc_scene *scene;
    uint32_t cells_per_unit[2]; /* Q2.30 */
    uint32_t units_per_cell[2]; /* Q16.16 */
    uint32_t half_column;       /* Q2.30: 1 / width */
} rc_caster;

/* The view direction and the camera plane of a frame. A planar ray is ahead + across * screen x. */
typedef struct rc_camera_plane {
    uint32_t half_view;  /* planar: tan(fov / 2) in Q8.24; angular: fov / 2 as an rc_angle */
    rc_signed ahead[2];  /* Q8.24 cells per unit */
    rc_signed across[2]; /* the same, from the picture's centre to its right edge */
} rc_camera_plane;

rc_caster rc_caster_from(const rc_scene *scene);
rc_camera_plane rc_camera_plane_from(const rc_caster *caster, const rc_pose *pose, rc_angle yaw);
/* Fills the strip's columns. */
void rc_cast_strip(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                   const rc_camera_plane *plane, rc_strip *strip);
/* The same, for planar rays only. */
void rc_cast_planar(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                    const rc_camera_plane *plane, rc_strip *strip);
RC_HAS_VARIANTS(rc_cast_planar);

/* One column with its intermediate values, to compare with the HDL core's. */
typedef struct rc_ray_steps {
    rc_signed direction[2];
    uint32_t spacing[2], length;
    rc_column column;
} rc_ray_steps;

rc_ray_steps rc_cast_steps(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                           const rc_camera_plane *plane, int x);

#endif
