/* Shadow rays and mirror reflections (Whitted ray tracing), for a packet of neighbouring points at a time. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SECONDARY_RAYS_H
#define RC_ENGINE_TRIANGLES_SHADING_PER_PIXEL_SECONDARY_RAYS_H

#include "core/engine/triangles/shading/per_pixel/surface.h"

/* For each point with a bit in `active`, clears from its `light_mask` the lights that do not reach it.
 * points[i] lies on triangles[i]. */
void rc_cast_shadows(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                     rc_shading_point points[], const rc_triangle *const triangles[], uint32_t active);
/* The colours that the eye sees at up to RC_PACKET_SIZE surface points. Overwrites `surfaces`. */
void rc_shade_surface_points(const rc_prepared_scene *prepared, const rc_prepared_frame *frame,
                             rc_surface_point surfaces[], int count, rc_color colors[]);

#endif
