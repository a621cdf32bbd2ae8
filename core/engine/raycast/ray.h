/* One column's ray, step for step as the HDL core casts it. docs/raycaster.md gives each width.
 * Arrays of two are for x and z. HDL twins: rc_raycast_unit and rc_raycast_walk. */
#ifndef RC_ENGINE_RAYCAST_RAY_H
#define RC_ENGINE_RAYCAST_RAY_H

#include "core/engine/columns/strip.h"

/* What is the same for every frame. */
typedef struct rc_caster {
    const rc_scene *scene;
    uint32_t cells_a_unit[2]; /* Q2.30 */
    uint32_t units_a_cell[2]; /* Q16.16 */
    uint32_t half_column;     /* Q2.30: 1 / width */
} rc_caster;

/* What is the same for every column of a frame. */
typedef struct rc_fan {
    uint32_t half_view;  /* planar: tan(fov / 2) in Q8.24; angular: fov / 2 as an rc_angle */
    rc_signed ahead[2];  /* Q8.24 cells a unit */
    rc_signed across[2]; /* the same, from the picture's middle to its right edge */
} rc_fan;

rc_caster rc_caster_from(const rc_scene *scene);
rc_fan rc_fan_from(const rc_caster *caster, const rc_pose *pose, rc_angle yaw);
/* Fills the strip's columns. */
void rc_cast_strip(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                   const rc_fan *fan, rc_strip *strip);
/* The same, for planar rays only. */
void rc_cast_planar(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                    const rc_fan *fan, rc_strip *strip);
RC_HAS_VARIANTS(rc_cast_planar);

/* One column with what led to it, to set beside the HDL core's values. */
typedef struct rc_ray_steps {
    rc_signed direction[2];
    uint32_t spacing[2], length;
    rc_column column;
} rc_ray_steps;

rc_ray_steps rc_cast_steps(const rc_caster *caster, const rc_surfaces *surfaces, const rc_view *view,
                           const rc_fan *fan, int x);

#endif
